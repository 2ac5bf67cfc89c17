"""What pupils have handed in: for `check`, and for `tournament`."""
