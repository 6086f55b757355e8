"""The Present page: a talk made of scenes. `deck.py` orders them."""
