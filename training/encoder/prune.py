"""Narrows pretrained layers, so that twice the depth fits the same size and time.

Each block keeps the attention heads or neurons that it can least spare (Optimal Brain Surgeon's measure). Its output
matrix is then refitted by least squares to what the whole model computes, which also mends what earlier blocks lost.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .model import HEAD_WIDTH, Layer

KEPT_HEADS = 8
KEPT_NEURONS = 1024
# Units stand in for each other, so the measure is taken again after each few are dropped.
DROPPED_SHARE = 0.06
RIDGE = 1e-3


@torch.no_grad()
def prune(layers: Sequence[Layer], states: Tensor, lengths: list[int]) -> None:
    """`states` holds the embeddings of sample windows, laid end to end."""
    whole = narrow = states
    for depth, layer in enumerate(layers, 1):
        summed = whole + layer.mix(layer.attend(whole, lengths))
        whole, attended = layer.mixed_norm(summed), layer.attend(narrow, lengths)
        kept, layer.mix = refit(attended, summed - narrow, importance(layer.mixed_norm, whole), HEAD_WIDTH, KEPT_HEADS)
        layer.query, layer.key, layer.value = (outputs(part, kept) for part in (layer.query, layer.key, layer.value))
        narrow = layer.mixed_norm(narrow + layer.mix(attended[..., kept]))

        summed = whole + layer.contract(functional.gelu(layer.expand(whole)))
        whole, fired = layer.norm(summed), functional.gelu(layer.expand(narrow))
        kept, layer.contract = refit(fired, summed - narrow, importance(layer.norm, whole), 1, KEPT_NEURONS)
        layer.expand = outputs(layer.expand, kept)
        narrow = layer.norm(narrow + layer.contract(fired[..., kept]))
        explained = 1 - ((narrow - whole).square().mean(1) / whole.var(1)).mean()
        print(f"layer {depth} keeps {explained:.1%} of the variance", flush=True)


def importance(norm: nn.Module, normed: Tensor) -> Tensor:
    """BERT has a few huge dimensions, which would otherwise be all that the fit looks at."""
    return norm.get_parameter("weight") / normed[0].std(0)


def refit(inputs: Tensor, targets: Tensor, scale: Tensor, unit_width: int, units: int) -> tuple[Tensor, nn.Linear]:
    """The input columns of the best `units`, and the matrix that takes them to the targets."""
    centred = inputs[0] - inputs[0].mean(0)
    gram, products = centred.T @ centred, centred.T @ targets[0]
    gram += RIDGE * gram.diagonal().mean() * torch.eye(len(gram))
    columns = torch.arange(len(gram)).reshape(-1, unit_width)
    while True:
        kept = columns.flatten()
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(gram[kept][:, kept]))
        weight = inverse @ products[kept]
        if len(columns) == units:
            return kept, linear(weight.T, targets[0].mean(0) - inputs[0].mean(0)[kept] @ weight)
        blocks = inverse.reshape(len(columns), unit_width, len(columns), unit_width).diagonal(dim1=0, dim2=2)
        rows = (weight * scale).reshape(len(columns), unit_width, -1)
        loss = (rows * torch.linalg.solve(blocks.permute(2, 0, 1), rows)).sum((1, 2))
        columns = columns[loss.topk(max(units, int(len(columns) * (1 - DROPPED_SHARE)))).indices.sort().values]


def outputs(part: nn.Module, kept: Tensor) -> nn.Linear:
    return linear(part.get_parameter("weight")[kept], part.get_parameter("bias")[kept])


def linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    part = nn.Linear(weight.shape[1], weight.shape[0])
    part.load_state_dict({"weight": weight, "bias": bias})
    return part
