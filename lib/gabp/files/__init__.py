"""Reading and writing tables and models, and finding the shipped data and notebooks."""
