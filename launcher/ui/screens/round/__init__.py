"""The screens of a round, in the order seats, play and end; and the parts that they are made of."""
