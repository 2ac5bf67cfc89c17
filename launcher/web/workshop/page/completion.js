// Suggests names as the pupil types. Only Tab or a click takes one: Enter always starts a line.

function completion() {
  return [];
}
