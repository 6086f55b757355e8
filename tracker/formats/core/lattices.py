"""What the lattice readers share."""

from tracker.errors import InputError
from tracker.formats.core import Job, Utterance
from tracker.lattice import WeightedLattice, lattice_to_cnet


def lattice_utterance(id: str, weighted: WeightedLattice, job: Job, *, may_dangle: bool) -> Utterance:
    """Convert with nothing pruned. Dangling links are refused, or noted where the format allows them."""
    lattice, dangling = weighted.normalised()
    if dangling:
        link = dangling[-1]
        fault = f"line {link.line}: the link from node {link.source} to node {link.target} dangles"
        if not may_dangle:
            raise cut_off(f"{fault}: it lies on no path from the start to an end")
        job.assume(f"Links that lie on no path from start to end are left out ({fault}).", kind="dangling")
    return Utterance(id, lattice_to_cnet(lattice), lattice)


def cut_off(cause: str) -> InputError:
    return InputError(f"{cause}. Is the file cut off?")


def word_penalty(job: Job, default: float = 0.0, origin: str = "") -> float:
    return job.number("word_penalty", default, f"Each word adds {{:g}} to a path's log score{origin}.")
