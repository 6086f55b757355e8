"""The Corpus page."""

from demo.pages.corpus.page import corpus_page
from demo.state import current_session

corpus_page(current_session())
