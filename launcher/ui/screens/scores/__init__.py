"""The screens about finished rounds: score tables, matches and replays."""
