"""For each shipped cnet model: how often a value's word writes to its own slot, and how much that matters."""

from tests.model.own_slots import rates
from tracker.model import load_model, shipped_models

if __name__ == "__main__":
    print("| Model | Writes most to its goal | Counting requests | Own shut: goes | Others shut: stays |")
    print("|---|---|---|---|---|")
    for model in map(load_model, shipped_models()):
        for index, member in enumerate(() if model.cleaning.best_path_only else model.members):
            name = f"`{model.name}`"
            if len(model.members) > 1:
                name += f" member {index + 1}, {member.config.label}"
                name += " with value matching" * member.config.value_match
            print(f"| {name} | {' | '.join(f'{each:.0%}' for each in rates(model, index))} |")
