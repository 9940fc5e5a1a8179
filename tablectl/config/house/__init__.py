"""A house's rules, as its manager writes them."""
