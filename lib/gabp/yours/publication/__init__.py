"""What goes into a paper: tables, figures, the network as an equation, and a calculator."""
