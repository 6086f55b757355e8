"""Everything that decides what a training run produces."""

from msgspec import Struct

from tracker.corpora.inputs import Input
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError
from tracker.model.config import NetworkConfig


class Recipe(Struct, frozen=True):
    """An epoch reads every dialog once from each source.

    `swap_rate` is the share of those dialogs whose values are renamed at random, afresh each epoch, in the
    slots that have `swap_from` values or more. `insert_rate` is the share that get such a value put into
    their first turn, if it has none. `averaging` keeps a moving average of the weights over about that many
    epochs, and 0 turns it off. `with_dev` trains on dev too, and keeps the last epoch, as `keeps_last` does.

    `exchange_rate` is the share of turns that get the cnet of another turn with the same transcript. An epoch
    reads the extra dialogs `extra_passes` times, and each batch gets `generated` fresh everyday dialogs.
    `primer` batches of those alone come before the first epoch. `retry_rate` is the share of generated
    dialogs that make way for earlier ones that were tracked wrongly.
    """

    network: NetworkConfig = NetworkConfig()
    cleaning: Cleaning = Cleaning()
    sources: tuple[Input, ...] = (Input.TRANSCRIPT, Input.CNET)
    seed: int = 1
    epochs: int = 26
    batch_size: int = 32
    learning_rate: float = 0.003
    weight_decay: float = 0.05
    unknown_rate: float = 0.03
    swap_rate: float = 0.5
    swap_from: int = 10
    insert_rate: float = 0.2
    averaging: float = 0.0
    with_dev: bool = False
    keeps_last: bool = False
    exchange_rate: float = 0.0
    extra_passes: int = 2
    generated: int = 0
    primer: int = 0
    retry_rate: float = 0.0

    def __post_init__(self) -> None:
        if self.epochs < 1 or self.batch_size < 1 or not self.sources:
            raise InputError("training needs at least one epoch, one dialog a batch and one source")
        if not 0 < self.learning_rate <= 1:
            raise InputError(f"the learning rate must be above 0 and at most 1, not {self.learning_rate}")
        if self.generated < 0 or self.extra_passes < 0:
            raise InputError("the numbers of generated dialogs and of extra passes cannot be negative")
        rates = {"swap": self.swap_rate, "insert": self.insert_rate, "exchange": self.exchange_rate}
        for name, rate in (rates | {"retry": self.retry_rate}).items():
            if not 0 <= rate <= 1:
                raise InputError(f"the {name} rate must be from 0 to 1, not {rate}")
        if not 0 <= self.seed < 2**32:
            raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {self.seed}")
