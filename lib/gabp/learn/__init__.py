"""Networks, their trainers, the genetic algorithm and the estimators built from them."""
