"""A made-up corpus of three calls, in DSTC2's layout."""

import io
import json
import math
import tarfile

ONTOLOGY = {
    "informable": {"area": ["north"], "food": ["thai", "greek"], "pricerange": ["cheap"], "name": []},
    "requestable": ["phone"],
}


def turn(system, word, heard):
    arcs = [{"word": word, "score": math.log(0.75)}, {"word": "!null", "score": math.log(0.25)}]
    live = {
        "asr-hyps": [{"asr-hyp": f"{word} please", "score": -0.1}, {"asr-hyp": "", "score": -2.0}],
        "slu-hyps": [{"slu-hyp": heard, "score": 1.0}],
    }
    batch = {"cnet": [{"start": 0.0, "end": 0.5, "arcs": arcs}]}
    return {"output": {"transcript": "", "dialog-acts": system}, "input": {"batch": batch, "live": live}}


def call(id):
    turns = [
        turn([{"act": "welcomemsg", "slots": []}], "hello", []),
        turn(
            [{"act": "request", "slots": [["slot", "food"]]}],
            "any",
            [{"act": "inform", "slots": [["this", "dontcare"]]}],
        ),
        turn(
            [{"act": "inform", "slots": [["count", 3]]}],
            "phone",
            [{"act": "request", "slots": [["slot", "phone"]]}],
        ),
        turn([{"act": "inform", "slots": [["phone", "0"]]}], "bye", []),
    ]
    labels = [
        {
            "transcription": "said",
            "goal-labels": {"food": "dontcare"} if index else {},
            "requested-slots": requests,
        }
        for index, requests in enumerate(([], [], ["phone"], []))
    ]
    return {"log.json": {"session-id": id, "turns": turns}, "label.json": {"session-id": id, "turns": labels}}


def files(*splits):
    content = {"scripts/config/ontology_dstc2.json": json.dumps(ONTOLOGY)} if "train" in splits else {}
    for split in splits:
        content[f"scripts/config/dstc2_{split}.flist"] = f"day/call-{split}\r\n"
        for name, record in call(f"call-{split}").items():
            content[f"data/day/call-{split}/{name}"] = json.dumps(record)
    return {name: text.encode() for name, text in content.items()}


def archive(content, prefix=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as file:
        for name, data in sorted(content.items()):
            member = tarfile.TarInfo(prefix + name)
            member.size = len(data)
            file.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def archives(prefix=""):
    return {
        "dstc2_traindev.tar.gz": archive(files("train", "dev"), prefix),
        "dstc2_test.tar.gz": archive(files("test"), prefix),
    }


def write(folder, content):
    for name, data in content.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
