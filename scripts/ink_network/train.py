"""Train the network and write it into the package. Needs `pip install torch onnx`.

python -m scripts.ink_network.train [--steps N] [--seed N] [--resume WEIGHTS] [--output WEIGHTS]
"""

import argparse
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

from algebench_widgets.graphs.measure.network import WEIGHTS, Layers, normalised
from scripts.ink_network.examples import SMALLEST_SIDE, make_example

_WIDTHS = (32, 48, 64, 96)  # channels at a half, a quarter, an eighth and a sixteenth of the size
_IMPORTANCE = Layers(curve=2, axis=0.5, grid=0.2, guide=1.5, text=0.8, open=10, closed=8, arrow=16)
_COOLING = 0.6  # the share of the steps over which the learning rate falls to nothing


def _block(before: int, after: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(before, after, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class UNet(nn.Module):  # type: ignore[misc, unused-ignore]
    """It works on blocks of 2×2 pixels, which is four times cheaper and loses no detail."""

    def __init__(self) -> None:
        super().__init__()
        a, b, c, d = _WIDTHS
        self.down = nn.ModuleList(
            [
                nn.Sequential(_block(12, a), _block(a, a)),
                nn.Sequential(_block(a, b, 2), _block(b, b)),
                nn.Sequential(_block(b, c, 2), _block(c, c)),
                nn.Sequential(_block(c, d, 2), _block(d, d), _block(d, d)),
            ]
        )
        self.narrow = nn.ModuleList(nn.Conv2d(*pair, 1) for pair in ((d, c), (c, b), (b, a)))
        self.up = nn.ModuleList(_block(width, width) for width in (c, b, a))
        self.head = nn.Conv2d(a, 4 * len(Layers._fields), 1)
        nn.init.constant_(self.head.bias, -4)

    def forward(self, blocks: Tensor) -> Tensor:
        skipped = []
        for down in self.down:
            skipped.append(blocks := down(blocks))
        for narrow, up, skip in zip(self.narrow, self.up, skipped[-2::-1], strict=True):
            blocks = up(skip + nn.functional.interpolate(narrow(blocks), scale_factor=2.0))
        return self.head(blocks)


class Crops:
    """Pieces of the latest pictures, mostly around a marker or a curve."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.examples = deque((make_example(random) for _ in range(60)), maxlen=300)

    def batch(self, count: int, side: int) -> Iterator[Tensor]:
        """The pictures, and then their layers, in blocks of 2×2."""
        self.examples.extend(make_example(self.random) for _ in range(2))
        pictures, layers = zip(*(self._crop(side) for _ in range(count)), strict=True)
        for stack in (pictures, layers):
            planes = torch.from_numpy(np.stack(stack)).permute(0, 3, 1, 2)
            yield nn.functional.pixel_unshuffle(planes, 2).contiguous(
                memory_format=torch.channels_last
            )

    def _crop(self, side: int) -> tuple[np.ndarray, np.ndarray]:
        random = self.random
        picture, layers, places = random.choice(self.examples)
        room = np.array(picture.shape[1::-1]) - side
        corner = np.array([random.random(), random.random()])
        if places and random.random() < 0.8:
            corner = (random.choice(places) - side * (0.1 + 0.8 * corner)) / room
        left, top = (corner.clip(0, 1) * room).astype(int)
        window = np.s_[top : top + side, left : left + side]
        return normalised(picture[window]) * random.uniform(0.8, 1.2), layers[window]


@torch.no_grad()  # type: ignore[untyped-decorator, unused-ignore]
def resume(network: UNet, path: Path, pictures: Tensor) -> None:
    """An export folds each batch norm into its convolution. Some pictures part them again."""
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    layers = (node.input[1:] for node in graph.node if node.op_type == "Conv")
    folded = []

    def load(convolution: nn.Module, _: tuple[Tensor]) -> None:
        weight, bias = (stored[name] for name in next(layers))
        size = torch.ones_like(bias)
        if convolution.bias is None:  # kernels of one size all learn at one rate
            size = weight.std((1, 2, 3)) / 0.08
        else:
            convolution.bias.copy_(bias)
        convolution.weight.copy_(weight / size[:, None, None, None])
        folded.append((size, bias))

    def cancel(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
        size, bias = folded[-1]
        norm.weight.copy_(size * (variance + norm.eps).sqrt())
        norm.bias.copy_(size * mean + bias)

    hooks = [
        module.register_forward_pre_hook(load if isinstance(module, nn.Conv2d) else cancel)
        for module in network.modules()
        if isinstance(module, nn.Conv2d | nn.BatchNorm2d)
    ]
    network(pictures)
    for hook in hooks:
        hook.remove()


def train(network: UNet, crops: Crops, steps: int, rate: float, output: Path) -> None:
    kernels = [p for p in network.parameters() if p.shape[2:] == (3, 3)]
    matrices = [kernel.detach().permute(0, 2, 3, 1).flatten(1) for kernel in kernels]  # views
    others = [p for p in network.parameters() if p.shape[2:] != (3, 3)]
    optimisers = [
        torch.optim.Muon(matrices, rate, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate, weight_decay=0, fused=True),
    ]
    losses = []
    importance = torch.tensor(_IMPORTANCE).repeat_interleave(4)[:, None, None]
    for step in range(1, steps + 1):
        to_go = 1 - step / steps
        # Large crops at the end, since a whole picture has less border than a small crop.
        pictures, layers = crops.batch(*((4, SMALLEST_SIDE) if to_go < 0.06 else (10, 144)))
        loss = nn.functional.binary_cross_entropy_with_logits(
            network(pictures), layers / 255, importance
        )
        network.zero_grad()
        loss.backward()
        for matrix, kernel in zip(matrices, kernels, strict=True):
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).flatten(1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, step / 40, to_go / _COOLING)
            optimiser.step()
        losses.append(loss.item())
        if step % 200 == 0 or step == steps:
            print(f"step {step}: loss {np.mean(losses[-200:]):.5f}", flush=True)
            export(network, output)
            network.train()


def export(network: UNet, path: Path) -> None:
    whole = nn.Sequential(nn.PixelUnshuffle(2), network, nn.Sigmoid(), nn.PixelShuffle(2)).eval()
    sizes = {"picture": {2: "height", 3: "width"}}
    example = (torch.zeros(1, 3, 64, 64),)
    torch.onnx.export(
        whole,
        example,
        path,
        input_names=["picture"],
        dynamic_axes=sizes,
        opset_version=17,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=0.004, help="the highest learning rate")
    parser.add_argument("--resume", type=Path, help="weights to go on from")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    network = UNet().to(memory_format=torch.channels_last)
    crops = Crops(Random(options.seed))
    if options.resume:
        resume(network, options.resume, next(crops.batch(30, 144)))
    train(network, crops, options.steps, options.rate, options.output)


if __name__ == "__main__":
    main()
