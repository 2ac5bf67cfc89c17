// Plays cues, sound files and music. A browser keeps silent until the first key or tap.
// The page that uses this gives it `decodeSound`.

const MOST_BUFFERS = 256; // a game may play any number of different notes
const buffers = new Map(); // by a cue's name or a file's path: a promise of its buffer, if it has one
let speaker; // the AudioContext
const tracks = new Map(); // by the key of each voice: see addTrack

function wakeSpeaker() {
  speaker ??= new AudioContext();
  if (speaker.state !== "running") speaker.resume();
}

function bufferOf(name) {
  const buffer = buffers.get(name) ?? decodeSound(name);
  buffers.delete(name); // so that it comes last, and the first is the one that is longest unused
  buffers.set(name, buffer);
  if (buffers.size > MOST_BUFFERS) buffers.delete(buffers.keys().next().value);
  return buffer;
}

// Makes a source that plays a buffer at this volume, once it is started.
function newSource(buffer, volume) {
  const source = new AudioBufferSourceNode(speaker, { buffer });
  source.loudness = new GainNode(speaker, { gain: volume });
  source.connect(source.loudness).connect(speaker.destination);
  return source;
}

// Plays a track from where it has got to, if anything is left of it.
function startTrack(track, times, volume) {
  const { duration } = track.buffer;
  const secondsLeft = times ? duration * times - track.seconds : Infinity;
  if (secondsLeft <= 0) return;
  track.source = newSource(track.buffer, volume);
  track.source.loop = times !== 1;
  track.source.start(0, track.seconds % duration);
  if (times > 1) track.source.stop(speaker.currentTime + secondsLeft);
}

function silence(track) {
  track.source?.stop();
  track.source = null;
}

// Counts the time that a track has played, and starts, changes or stops its source.
function updateTrack(track) {
  const { voice, volume } = track;
  if (!track.buffer || tracks.get(voice.key) !== track) return; // not yet decoded, or gone since
  if (track.since !== null) track.seconds += speaker.currentTime - track.since;
  track.since = voice.playing ? speaker.currentTime : null;
  if (!voice.playing || !volume) silence(track);
  else if (track.source) track.source.loudness.gain.value = volume;
  else startTrack(track, voice.times, volume);
}

// Makes the tracks sound as an output's voices say. See Voice in ui/events.py.
function followVoices(output) {
  const keys = new Set(output.voices.map((voice) => voice.key));
  for (const [key, track] of tracks) {
    if (keys.has(key)) continue;
    silence(track);
    tracks.delete(key);
  }
  for (const voice of output.voices) {
    if (!tracks.has(voice.key)) addTrack(voice);
    const track = tracks.get(voice.key);
    track.voice = voice;
    track.volume = voice.volume * (voice.is_music ? output.music_volume : output.volume);
    updateTrack(track);
  }
}

function addTrack(voice) {
  const track = { seconds: voice.position, since: null };
  tracks.set(voice.key, track);
  bufferOf(voice.sound).then((buffer) => {
    track.buffer = buffer;
    updateTrack(track);
  });
}

// Plays the sounds and the tracks of one of the App's outputs.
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
  followVoices(output);
}
