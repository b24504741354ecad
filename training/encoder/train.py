"""Trains the encoder and writes it to the package's assets. A run resumes from its checkpoint."""

import argparse
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .examples import ROOT, Example, load_examples, load_vocabulary
from .export import export
from .losses import Scorer
from .model import FROZEN_LAYERS, Encoder, Layer
from .prune import prune


@dataclass(frozen=True)
class Stage:
    last_step: int
    # The share of the tokens that each source supplies.
    shares: Mapping[str, float]


STAGES = (
    Stage(200, {"treebanks": 50, "everyday": 10, "words": 5, "translations": 10, "passages": 7, "documents": 18}),
    Stage(
        7400,
        {"treebanks": 15, "everyday": 2, "words": 1, "translations": 4, "passages": 3, "documents": 56, "drafts": 19},
    ),
)
TOKENS_IN_STEP = 800
LAYER_RATE, HEAD_RATE = 1.6e-4, 1e-3
WARM_UP_STEPS = 40
# The rate falls to nothing over this share of the run.
DECAY_SHARE = 0.65
STEPS_BETWEEN_CHECKPOINTS = 200
STEPS_IN_SAMPLE = 60
# Documents are read several times, so a few characters are hidden each time, or names would be learned by heart.
HIDDEN_SHARE = 0.02
# The layers end this far from where they started to where they got, which holds up better in other genres (WiSE-FT).
TUNED_SHARE = 0.7
# Twice as fast on a processor that has the instructions, and far slower on any other.
USE_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def steps(examples: Sequence[Example], seed: int) -> Iterator[list[Example]]:
    """Each source is read through in a new order each time, and the one furthest behind its share comes next."""
    order = random.Random(seed)
    queues: dict[str, list[Example]] = {}
    first_step = 0
    for stage in STAGES:
        served = dict.fromkeys(stage.shares, 0.0)
        for _ in range(first_step, stage.last_step):
            batch: list[Example] = []
            while sum(map(size, batch)) < TOKENS_IN_STEP * 0.75:
                source = min(served, key=served.__getitem__)
                if not queues.get(source):
                    queues[source] = [example for example in examples if example.source == source]
                    order.shuffle(queues[source])
                batch.append(queues[source].pop())
                served[source] += size(batch[-1]) / stage.shares[source]
            yield batch
        first_step = stage.last_step


def size(example: Example) -> int:
    return example.cuts[-1] - example.cuts[0]


def save(value: object, file: Path) -> None:
    """A run that is killed leaves no half of a file."""
    torch.save(value, file.with_suffix(".new"))
    file.with_suffix(".new").replace(file)


def embed(model: Encoder, ids: Mapping[str, int], batch: Iterable[Example]) -> tuple[Tensor, Tensor, list[int]]:
    """The windows of a batch laid end to end: their embeddings, which tokens are of drafts, and their lengths."""
    windows, drafted = [], []
    for example in batch:
        for start, end in pairwise(example.cuts):
            tokens = [ids["[CLS]"], *(ids.get(token.lower(), ids["[UNK]"]) for token in example.tokens[start:end])]
            hidden = torch.rand(len(tokens)) < HIDDEN_SHARE
            hidden[0] = False
            windows.append(model.embed(torch.tensor(tokens).masked_fill(hidden, ids["[UNK]"])))
            drafted += [int(example.drafted)] * len(tokens)
    return torch.cat(windows, 1), torch.tensor(drafted), [window.shape[1] for window in windows]


def run(model: Encoder, ids: Mapping[str, int], batch: Sequence[Example]) -> Sequence[Tensor]:
    states, drafted, lengths = embed(model, ids, batch)
    with torch.autocast("cpu", torch.bfloat16, enabled=USE_BFLOAT16):
        windows = torch.split(model.read(states, drafted, lengths).float(), lengths)
    return torch.split(torch.cat([window[1:] for window in windows]), [size(example) for example in batch])


def narrow(model: Encoder, ids: Mapping[str, int], batches: Iterator[list[Example]], file: Path) -> None:
    """Prunes the model's layers on a sample of what it will learn from."""
    if not file.exists():
        sample = islice(batches, STAGES[0].last_step, STAGES[0].last_step + STEPS_IN_SAMPLE)
        states, _, lengths = embed(model, ids, chain.from_iterable(sample))
        prune([layer for layer in model.layers if isinstance(layer, Layer)], states, lengths)
        save(model.layers, file)
    model.layers = torch.load(file, weights_only=False)
    model.layers[:FROZEN_LAYERS].requires_grad_(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=ROOT / "training/checkpoints")
    parser.add_argument("--out", type=Path, default=ROOT / "functions/lib/mandarin/assets")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_flush_denormal(True)

    labels, examples = load_examples(options.seed)
    vocabulary, base_ids = load_vocabulary()
    folder = options.checkpoints / f"seed-{options.seed}"
    folder.mkdir(parents=True, exist_ok=True)
    model, ids = Encoder(labels, base_ids), {token: index for index, token in enumerate(vocabulary)}
    narrow(model, ids, steps(examples, options.seed), folder / "pruned.pt")
    pretrained = deepcopy(model.layers)
    trained = [(name, weights) for name, weights in model.named_parameters() if weights.requires_grad]
    groups = [
        {"params": [weights for name, weights in trained if name.startswith("layers")], "lr": LAYER_RATE},
        {
            "params": [weights for name, weights in trained if not name.startswith(("layers", "distances"))],
            "lr": HEAD_RATE,
        },
        {"params": [model.distances], "lr": 10 * HEAD_RATE, "weight_decay": 0},
    ]
    rates = [LAYER_RATE, HEAD_RATE, 10 * HEAD_RATE]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.95))
    scorer = Scorer(labels, model.columns(), model.distances)

    checkpoint, done = folder / "checkpoint.pt", 0
    parts = {"model": model, "average": average}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["step"]

    last_step = STAGES[-1].last_step
    for step, batch in enumerate(steps(examples, options.seed), 1):
        if step <= done:
            continue
        torch.manual_seed(options.seed * last_step + step)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(1, step / WARM_UP_STEPS, (last_step + 1 - step) / (DECAY_SHARE * last_step))
        losses = [scorer.loss(example, rows) for example, rows in zip(batch, run(model, ids, batch), strict=True)]
        torch.autograd.backward(torch.stack(losses).sum() / TOKENS_IN_STEP)
        torch.nn.utils.clip_grad_norm_([weights for _, weights in trained], 2.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 5 == 0:
            average.update_parameters(model)
        if step % STEPS_BETWEEN_CHECKPOINTS == 0:
            print(f"step {step}: {scorer.report()}", flush=True)
            state = {name: part.state_dict() for name, part in parts.items()}
            save({**state, "optimizer": optimizer.state_dict(), "step": step}, checkpoint)

    model.load_state_dict(average.module.state_dict())
    for tuned, initial in zip(model.layers.parameters(), pretrained.parameters(), strict=True):
        tuned.data.lerp_(initial.data, 1 - TUNED_SHARE)
    export(model, vocabulary, options.out)


if __name__ == "__main__":
    main()
