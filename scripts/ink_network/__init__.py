"""Train the network that tells what each piece of ink in a graph is, on generated pictures."""
