"""A dialog whose every text would do something, were it not kept as text."""

from tracker.dialog import Act, Cnet, Dialog, Turn

WORDS = (
    "<img/src=x/onerror=f()>",
    "</script>",
    "**a**",
    "=1+1",
    '"];x->y;\\N\\',
    "&amp;",
    "<!--",
    "data-do='x'",
)
SENTENCE = '<img src=x onerror="window.ran=1"></script><script>window.ran=1</script>'
# The model reads a word without its punctuation, but a pruned arc shows it as it was typed.
READ_WORDS = {"<script>", "=1+1"}
_READ = [{word: 0.6, "thai": 0.4} for word in sorted(READ_WORDS)]
_PRUNED = [{word: 0.0004, "thai": 0.9996} for word in WORDS]
HOSTILE = Dialog(
    SENTENCE,
    (
        Turn(
            Cnet.from_scores(_READ + _PRUNED),
            (Act("inform", (("food", "</svg>"),)),),
            SENTENCE,
            SENTENCE,
        ),
    ),
    SENTENCE,
)
