"""Embeddings that related words share during training. They are folded into a plain table afterwards."""

from collections.abc import Collection, Mapping

import torch
from torch import Tensor, nn

from tracker.model.vocabulary import UNKNOWN_ID, Vocabulary

_OWN_SHARE = 0.1


class KinEmbedding(nn.Embedding):
    """A word's vector is its own, plus one for the value that it stands for and one for that value's slot.

    So "sushi" learns from every "japanese", and "not basque" from every "not thai". Words of one of the
    `kinds` share one more, so that "to Paris" learns from "to Tokyo". The `rare` words share a vector with
    <unk>, so that they do nothing until the data gives them a reason.
    """

    kin: Tensor

    def __init__(
        self,
        plain: nn.Embedding,
        vocabulary: Vocabulary,
        meanings: Mapping[str, tuple[str, str]],
        kinds: Mapping[str, str],
        rare: Collection[str],
    ) -> None:
        super().__init__(plain.num_embeddings, plain.embedding_dim)
        families: dict[object, int] = {None: 0, "rare": 1}
        kin = torch.zeros(len(vocabulary), 3, dtype=torch.long)
        kin[[UNKNOWN_ID, *vocabulary.ids(rare)], 0] = families["rare"]
        for id, (slot, value) in zip(vocabulary.ids(meanings), meanings.values(), strict=True):
            kin[id, 0], kin[id, 1] = (
                families.setdefault(key, len(families)) for key in ((slot, value), slot)
            )
        for id, kind in zip(vocabulary.ids(kinds), kinds.values(), strict=True):
            kin[id, 2] = families.setdefault(kind, len(families))
        self.register_buffer("kin", kin)
        self.shared = nn.Embedding(len(families), plain.embedding_dim, padding_idx=0)
        with torch.no_grad():
            self.shared.weight *= plain.weight.std()
            self.weight.copy_(plain.weight * torch.where(kin[:, :1] > 0, _OWN_SHARE, 1.0))

    def forward(self, input: Tensor) -> Tensor:
        shared: Tensor = self.shared(self.kin[input])
        return super().forward(input) + shared.sum(1)

    def folded(self) -> nn.Embedding:
        table = self(torch.arange(self.num_embeddings, device=self.weight.device)).detach()
        return nn.Embedding(self.num_embeddings, self.embedding_dim, _weight=table)
