// Turns a cue, or one of the page's own sound files, into a buffer for sound.js.

let oggDecoder; // a promise of its module

// Makes a buffer from one list of samples for each channel.
function newBuffer(channels, rate) {
  const buffer = speaker.createBuffer(channels.length, channels[0].length, rate);
  channels.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  return buffer;
}

// Decodes Ogg with the page's own decoder, since Safari does that only from 18.4.
// `publish` has turned any other unusual file into plain WAV.
async function decodeOgg(data) {
  if (!oggDecoder) {
    const code = files.readFile(`${facts.root}/ogg-decoder.js`);
    oggDecoder = import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  }
  const { StbVorbis } = await oggDecoder;
  await StbVorbis.ready;
  const { channels, sampleRate } = StbVorbis.decode(data);
  return newBuffer(channels, sampleRate);
}

// Returns a file's buffer. If it cannot be decoded, the visitor is told, and there is none.
async function decodeFile(path) {
  try {
    const byTheBrowser = speaker.decodeAudioData(files.readFile(path).buffer);
    return await byTheBrowser.catch(() => decodeOgg(files.readFile(path)));
  } catch (error) {
    console.error(error);
    cannotDecode(path);
    return null;
  }
}

async function decodeSound(name) {
  if (name.startsWith(`${facts.root}/`)) return decodeFile(name);
  const cue = JSON.parse(front.cue(name));
  if (cue) return newBuffer([cue.samples], cue.rate);
  wake(); // to show the notice about an unknown cue
  return null;
}
