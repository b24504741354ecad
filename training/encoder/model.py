"""The network: eight layers of BERT, and a head for each thing that the pipeline asks."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertModel

BASE_MODEL = "google-bert/bert-base-chinese"
LAYERS = 8
# The lowest layers lose least to pruning, and leaving them as they are saves time.
FROZEN_LAYERS = 2
WIDTH = 768
HEAD_WIDTH = 64
HIDDEN_WIDTH = 384
WINDOW = 256
DISTANCE_BUCKETS = 24
POINTERS = ("arc", "start", "gap", "mention", "quote")

Labels = Mapping[str, Sequence[str]]


def head_widths(labels: Labels) -> dict[str, dict[str, int]]:
    """The outputs for each token, by the group that shares a hidden layer. Gaps lie before their token."""
    functions, relations = len(labels["functions"]), len(labels["relations"])
    return {
        "syntax": {
            "wordStart": 1,
            "tag": len(labels["tags"]),
            "arcQuery": 96,
            "arcKey": 96,
            "root": 1,
            "relationAsDependent": 2 * relations,
            "relationAsHead": 2 * relations,
        },
        "senses": {
            "noun": len(labels["nouns"]),
            "predicate": len(labels["predicates"]),
            "transitive": 1,
            "subjects": len(labels["subjects"]),
        },
        "mentions": {
            "mentionEnd": 1,
            "startQuery": 32,
            "startKey": 32,
            "mentionQuery": 112,
            "mentionKey": 112,
            "mentionNone": 1,
        },
        "gaps": {
            "gap": functions,
            "pronoun": functions * len(labels["pronouns"]),
            "needed": functions,
            "form": functions * len(labels["forms"]),
            "gapQuery": 112,
            "gapNone": functions,
        },
    }


def distance_buckets(offsets: Tensor) -> Tensor:
    """Two buckets to each doubling of a distance, and a set of buckets to each direction."""
    size = (2 * torch.log2(offsets.abs().float() + 1) + 1e-4).long().clamp(max=DISTANCE_BUCKETS - 1)
    return size + DISTANCE_BUCKETS * (offsets > 0)


class Layer(nn.Module):
    """A layer of BERT over windows laid end to end, so that no work goes into padding."""

    def __init__(self, pretrained: nn.Module) -> None:
        super().__init__()
        part = pretrained.get_submodule
        self.query, self.key, self.value = (part(f"attention.self.{name}") for name in ("query", "key", "value"))
        self.mix, self.mixed_norm = part("attention.output.dense"), part("attention.output.LayerNorm")
        self.expand, self.contract, self.norm = (
            part("intermediate.dense"),
            part("output.dense"),
            part("output.LayerNorm"),
        )

    def attend(self, states: Tensor, lengths: list[int] | None) -> Tensor:
        heads = len(self.query.get_parameter("bias")) // HEAD_WIDTH
        projections = [
            split(project(states).reshape(1, -1, heads, HEAD_WIDTH).transpose(1, 2), lengths, 2)
            for project in (self.query, self.key, self.value)
        ]
        attended = torch.cat(
            [functional.scaled_dot_product_attention(*window) for window in zip(*projections, strict=True)], 2
        )
        return attended.transpose(1, 2).reshape(1, -1, heads * HEAD_WIDTH)

    def forward(self, states: Tensor, lengths: list[int] | None) -> Tensor:
        states = self.mixed_norm(states + self.mix(self.attend(states, lengths)))
        output: Tensor = self.norm(states + self.contract(functional.gelu(self.expand(states))))
        return output


def split(states: Tensor, lengths: list[int] | None, dimension: int) -> Sequence[Tensor]:
    return [states] if lengths is None else torch.split(states, lengths, dimension)


class Encoder(nn.Module):
    def __init__(self, labels: Labels, vocabulary: Sequence[int]) -> None:
        super().__init__()
        bert = BertModel.from_pretrained(BASE_MODEL, num_hidden_layers=LAYERS, add_pooling_layer=False)
        weight = bert.get_parameter
        self.characters = nn.Embedding.from_pretrained(weight("embeddings.word_embeddings.weight")[list(vocabulary)])
        positions = weight("embeddings.position_embeddings.weight")[: WINDOW + 1]
        self.positions = nn.Embedding.from_pretrained(positions + weight("embeddings.token_type_embeddings.weight")[0])
        self.embedded_norm = bert.get_submodule("embeddings.LayerNorm").requires_grad_(False)
        self.layers = nn.ModuleList(Layer(bert.get_submodule(f"encoder.layer.{index}")) for index in range(LAYERS))
        self.drafted = nn.Embedding.from_pretrained(torch.zeros(2, WIDTH), freeze=False)
        self.dropout = nn.Dropout(0.1)
        self.widths = head_widths(labels)
        self.heads = nn.ModuleDict(
            {
                group: nn.Sequential(
                    nn.Linear(WIDTH * (2 if group == "gaps" else 1), HIDDEN_WIDTH),
                    nn.GELU(),
                    nn.Linear(HIDDEN_WIDTH, sum(widths.values())),
                )
                for group, widths in self.widths.items()
            }
        )
        self.distances = nn.Parameter(torch.zeros(len(POINTERS), 2 * DISTANCE_BUCKETS))

    def embed(self, ids: Tensor) -> Tensor:
        states: Tensor = self.embedded_norm(self.characters(ids) + self.positions(torch.arange(ids.shape[0])))
        return states[None]

    def read(self, states: Tensor, drafted: Tensor, lengths: list[int] | None) -> Tensor:
        """A row of outputs for each embedded token. A window's first token is [CLS], whose row means nothing."""
        for depth, layer in enumerate(self.layers):
            states = layer(states + self.drafted(drafted) if depth == FROZEN_LAYERS else states, lengths)
        features = self.dropout(states[0])
        around = torch.cat([torch.cat([features[:1], features[:-1]]), features], 1)
        return torch.cat([head(around if group == "gaps" else features) for group, head in self.heads.items()], 1)

    def forward(self, ids: Tensor, drafted: Tensor) -> Tensor:
        return self.read(self.embed(ids), drafted, None)[1:]

    def columns(self) -> dict[str, tuple[int, int]]:
        """Where each head starts in a row, and its width."""
        columns, start = {}, 0
        for widths in self.widths.values():
            for name, width in widths.items():
                columns[name] = (start, width)
                start += width
        return columns
