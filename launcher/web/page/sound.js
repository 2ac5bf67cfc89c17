// Plays cues, sound files and music. A browser keeps silent until the first key or tap.

const buffers = new Map(); // by a cue's name or a file's path: a promise of its buffer, if it has one
let speaker; // the AudioContext
let oggDecoder; // a promise of its module
let tune = { position: 0 }; // the music: see loopMusic

function wakeSpeaker() {
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume();
}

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
    front.cannot_decode(path);
    wake();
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

function bufferOf(name) {
  if (!buffers.has(name)) buffers.set(name, decodeSound(name));
  return buffers.get(name);
}

// Makes a source that plays a buffer at this volume, once it is started.
function newSource(buffer, volume) {
  const source = new AudioBufferSourceNode(speaker, { buffer });
  const gain = new GainNode(speaker, { gain: volume });
  source.connect(gain).connect(speaker.destination);
  return source;
}

// Repeats a tune, or with no name stops it. At volume 0 it waits, and later goes on where it was.
function loopMusic(name, volume) {
  if (tune.name === name && tune.volume === volume) return;
  const playedSeconds = tune.source ? speaker.currentTime - tune.startedAt : 0;
  const position = tune.name === name ? tune.position + playedSeconds : 0;
  tune.source?.stop();
  const wanted = { name, volume, position };
  tune = wanted;
  if (!name || !volume) return;
  bufferOf(name).then((buffer) => {
    if (!buffer || tune !== wanted) return; // the music may have changed while this was decoded
    tune.source = newSource(buffer, volume);
    tune.startedAt = speaker.currentTime;
    tune.source.loop = true;
    tune.source.start(0, position % buffer.duration);
  });
}

// Plays the sounds and the music of one of the App's outputs.
function playSounds(output) {
  if (!speaker) return;
  for (const name of output.coming_sounds ?? []) bufferOf(name); // decoded now, so as not to be late
  if (output.volume > 0 && speaker.state === "running") {
    for (const name of new Set(output.sounds)) {
      bufferOf(name).then((buffer) => {
        if (buffer) newSource(buffer, output.volume).start();
      });
    }
  }
  loopMusic(output.music?.sound, output.music?.playing ? output.music_volume : 0);
}
