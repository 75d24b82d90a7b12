import numpy as np
import pytest

from rarelex.engine.adam import Adam


def test_the_first_step_moves_each_weight_by_the_rate_and_its_decay():
    weights = np.array([1.0, -2.0], np.float32)
    Adam(weights, decay=0.5).step(np.array([300.0, -0.01], np.float32), 0.1)
    np.testing.assert_allclose(weights, [1 - 0.1 - 0.05, -2 + 0.1 + 0.1], rtol=1e-5)


@pytest.mark.extra
def test_it_agrees_with_pytorch():
    import torch

    start, *gradients = np.random.default_rng(0).standard_normal((30, 4, 3))
    theirs = torch.tensor(start)
    ours, reference = Adam(start, 0.1), torch.optim.AdamW([theirs], 0.01, (0.9, 0.99), weight_decay=0.1)
    for gradient in gradients:
        ours.step(gradient, 0.01)
        theirs.grad = torch.tensor(gradient)
        reference.step()
    np.testing.assert_allclose(start, theirs.numpy(), atol=1e-9)
