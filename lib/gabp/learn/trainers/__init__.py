"""Rules that improve a network's weights, one file for each, and the loop that runs them."""
