// Plays cues, files and music. A browser keeps silent until the first key or tap.

const sounds = new Map(); // a promise of each one's buffer, or of null
let speaker, oggDecoder, tune = { position: 0 };

function wakeSpeaker() {
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume();
}

// Safari decodes Ogg only from 18.4. `publish` has turned any other unusual file into plain WAV.
async function decodeOgg(data) {
  oggDecoder ??= import(URL.createObjectURL(new Blob([files.readFile(`${facts.root}/ogg-decoder.js`)], { type: "text/javascript" })));
  const { StbVorbis } = await oggDecoder;
  await StbVorbis.ready;
  const { channels, sampleRate } = StbVorbis.decode(data);
  return bufferWith(channels, sampleRate);
}

function bufferWith(channels, rate) {
  const buffer = speaker.createBuffer(channels.length, channels[0].length, rate);
  channels.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  return buffer;
}

async function decodeFile(path) {
  try {
    return await speaker.decodeAudioData(files.readFile(path).buffer).catch(() => decodeOgg(files.readFile(path)));
  } catch (error) {
    console.error(error);
    front.cannot_decode(path);
    wake();
  }
}

async function decodeSound(name) {
  if (name.startsWith(`${facts.root}/`)) return decodeFile(name);
  const cue = JSON.parse(front.cue(name));
  if (!cue) return wake();
  return bufferWith([cue.samples], cue.rate);
}

function bufferOf(name) {
  if (!sounds.has(name)) sounds.set(name, decodeSound(name));
  return sounds.get(name);
}

function voiceOf(buffer, volume) {
  const source = new AudioBufferSourceNode(speaker, { buffer }), gain = new GainNode(speaker, { gain: volume });
  source.connect(gain).connect(speaker.destination);
  return source;
}

// Paused music starts again where it was.
function loop(name, volume) {
  if (tune.name === name && tune.volume === volume) return;
  const played = tune.source ? speaker.currentTime - tune.since : 0;
  const next = { name, volume, position: tune.name === name ? tune.position + played : 0 };
  tune.source?.stop();
  tune = next;
  if (!name || !volume) return;
  bufferOf(name).then((buffer) => {
    if (!buffer || tune !== next) return;
    Object.assign(next, { source: voiceOf(buffer, volume), since: speaker.currentTime });
    next.source.loop = true;
    next.source.start(0, next.position % buffer.duration);
  });
}

function play(output) {
  if (!speaker) return;
  (output.coming_sounds ?? []).forEach(bufferOf);
  for (const name of output.volume && speaker.state === "running" ? new Set(output.sounds) : []) {
    bufferOf(name).then((buffer) => buffer && voiceOf(buffer, output.volume).start());
  }
  loop(output.music?.sound, output.music?.playing ? output.music_volume : 0);
}
