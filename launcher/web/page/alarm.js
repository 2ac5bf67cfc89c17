// Sends Python's watchdog its pulses, as a system's alarm would. The sandbox imports this too.

const PULSE_MS = 250;
const SIGALRM = 14;

// Makes what `setInterruptBuffer` takes. Python often reads its item 0, to learn of a signal, and
// that is our only turn to run while a plugin loops.
//
// `slowness` spaces the pulses out, on a `clock` that gives milliseconds. `onRead` is told of each
// reading, and whether it is a pulse. However long the machine has slept, that makes only one pulse.
export function alarmClock(slowness, clock = Date.now, onRead = () => {}) {
  let lastPulse = 0;
  return {
    get 0() {
      const now = clock(); // Date.now is quicker than performance.now, though it may be set back
      const isPulse = Math.abs(now - lastPulse) >= slowness * PULSE_MS;
      if (isPulse) lastPulse = now;
      onRead(isPulse);
      return isPulse ? SIGALRM : 0;
    },
    set 0(_signal) {},
  };
}
