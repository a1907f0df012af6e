"""The network's arithmetic, compiled by Numba.

Samples run along the last axis of every array, so that the inner loops use vector instructions.
Only + - * / appear, in a fixed order, which makes every result the same on every processor.

``first`` has a row for each hidden unit and ``second`` a row for each output. Each row ends with
its bias, so the inputs ``x`` and the hidden layer both end with a row of ones. The outputs
are linear or, if ``squashed``, logistic.

The arrays ``a``, ``known``, ``outputs`` and ``spare`` are a `Workspace`. ``x`` and ``a`` are padded
to whole vectors; ``y`` and ``outputs`` have one column for each sample.
"""

import numpy as np

from gabp.arithmetic.compiling import Array, in_place, kernel_part

#: ``x`` and ``y``, and then a workspace's arrays.
Block = tuple[Array, Array, Array, Array, Array, Array]
RUN = 512  # the most values that are activated at once, so that they stay in the nearest cache


@in_place
def activate(values: Array, spare: Array, logistic: bool) -> None:
    """Apply tanh, or the logistic function, to within a few last digits.

    The system's tanh is ten times slower, and its last digit depends on the processor. Two short
    loops keep the processor busier than a long one would. ``spare`` has room for a `RUN`.
    """
    for start in range(0, len(values), RUN):
        run = values[start : start + RUN]
        for n in range(len(run)):
            run[n], spare[n] = _tanh_of_an_eighth(0.5 * run[n] if logistic else run[n])
        for n in range(len(run)):
            p, q = run[n], spare[n]
            for _ in range(3):  # tanh 2u = 2 tanh u / (1 + tanh² u)
                p, q = 2.0 * p * q, p * p + q * q
            run[n] = 0.5 * (p / q) + 0.5 if logistic else p / q


@kernel_part
def _tanh_of_an_eighth(z: float) -> tuple[float, float]:
    """Return p and q, where p / q is Lambert's fraction for tanh(z / 8)."""
    z = min(max(z, -20.0), 20.0)
    s = z * z
    p = z * (135135.0 * 8**6 + s * (17325.0 * 8**4 + s * (378.0 * 8**2 + s)))
    q = 135135.0 * 8**7 + s * (62370.0 * 8**5 + s * (3150.0 * 8**3 + s * (28.0 * 8)))
    return p, q


@in_place
def dot(a: Array, b: Array) -> float:
    """Return the sum of a * b, in four running totals that the processor can overlap."""
    t0 = t1 = t2 = t3 = 0.0
    for k in range(len(a) // 4):
        t0 += a[4 * k] * b[4 * k]
        t1 += a[4 * k + 1] * b[4 * k + 1]
        t2 += a[4 * k + 2] * b[4 * k + 2]
        t3 += a[4 * k + 3] * b[4 * k + 3]
    for n in range(len(a) // 4 * 4, len(a)):
        t0 += a[n] * b[n]
    return (t0 + t1) + (t2 + t3)


@kernel_part
def layers(weights: Array, inputs: int, hidden: int) -> tuple[Array, Array]:
    """View a flat weight vector as the matrices ``first`` and ``second``."""
    cut = hidden * (inputs + 1)
    outputs = (len(weights) - cut) // (hidden + 1)
    return weights[:cut].reshape((hidden, inputs + 1)), weights[cut:].reshape((outputs, hidden + 1))


@kernel_part
def _multiply(layer: Array, x: Array, product: Array, top: int, bottom: int) -> None:
    """Write these rows of layer @ x into ``product``, eight terms at a time and the bias last."""
    last = len(x) - 1
    for i in range(0, last, 8):
        x0, x1, x2, x3 = x[i], x[min(i + 1, last)], x[min(i + 2, last)], x[min(i + 3, last)]
        x4, x5 = x[min(i + 4, last)], x[min(i + 5, last)]
        x6, x7 = x[min(i + 6, last)], x[min(i + 7, last)]
        for j in range(top, bottom):
            w0, w1, w2, w3 = _four_weights(layer[j], i)
            w4, w5, w6, w7 = _four_weights(layer[j], i + 4)
            row, bias = product[j], layer[j, last] if i + 8 >= last else 0.0
            for n in range(len(row)):
                total = (row[n] if i else 0.0) + w0 * x0[n] + w1 * x1[n] + w2 * x2[n] + w3 * x3[n]
                row[n] = total + w4 * x4[n] + w5 * x5[n] + w6 * x6[n] + w7 * x7[n] + bias


@kernel_part
def _four_weights(unit: Array, i: int) -> tuple[float, float, float, float]:
    """Return a unit's weights from place i on, with zeros in the bias's place and beyond."""
    left = len(unit) - 1 - i
    return (
        unit[i] if left > 0 else 0.0,
        unit[i + 1] if left > 1 else 0.0,
        unit[i + 2] if left > 2 else 0.0,
        unit[i + 3] if left > 3 else 0.0,
    )


@kernel_part
def _renew(first: Array, known: Array, j: int) -> bool:
    """Note unit j's weights in ``known``, and tell whether they differ from those it held."""
    differ = False
    for i in range(first.shape[1]):
        differ |= known[j, i] != first[j, i]
        known[j, i] = first[j, i]
    return differ


@in_place
def forward(
    weights: Array,
    x: Array,
    a: Array,
    known: Array,
    outputs: Array,
    spare: Array,
    logistic: bool,
    squashed: bool,
) -> None:
    """Write the hidden layer a = f(first @ x), where it has changed, and the outputs second @ a."""
    hidden, width = len(known), x.shape[1]
    first, second = layers(weights, len(x) - 1, hidden)
    units, top = a.reshape(a.size), 0
    while top < hidden:
        bottom = top
        while bottom < hidden and _renew(first, known, bottom):
            bottom += 1
        if bottom > top:
            _multiply(first, x, a, top, bottom)
            activate(units[top * width : bottom * width], spare, logistic)
        top = bottom + 1
    _multiply(second, a, outputs, 0, len(second))
    if squashed:
        activate(outputs.reshape(outputs.size), spare, squashed)


@kernel_part
def _subtract(outputs: Array, y: Array) -> None:
    """Turn the outputs into errors."""
    for k in range(len(y)):
        for n in range(y.shape[1]):
            outputs[k, n] -= y[k, n]


@kernel_part
def _slope(a: float, logistic: bool) -> float:
    """Return the activation's derivative, from its value."""
    return a * (1.0 - a) if logistic else 1.0 - a * a


@in_place
def summed_error(
    weights: Array, block: Block, logistic: bool, squashed: bool, absolute: bool
) -> float:
    """Return the sum of the squared errors, or of the absolute ones."""
    x, y, a, known, outputs, spare = block
    forward(weights, x, a, known, outputs, spare, logistic, squashed)
    _subtract(outputs, y)
    errors = outputs.reshape(outputs.size)
    if not absolute:
        return dot(errors, errors)
    for n in range(len(errors)):
        spare[n] = -1.0 if errors[n] < 0 else 1.0
    return dot(errors, spare)


@in_place
def add_summed_errors(
    population: Array,
    order: np.ndarray,
    block: Block,
    logistic: bool,
    squashed: bool,
    absolute: bool,
    totals: Array,
) -> None:
    """Add the summed error of each row of weights to ``totals``, taking them in this order."""
    for k in order:
        totals[k] += summed_error(population[k], block, logistic, squashed, absolute)


@in_place
def backpropagate(
    weights: Array, block: Block, logistic: bool, squashed: bool, scale: float, gradient: Array
) -> float:
    """Return the summed squared error, and add scale * J'e to ``gradient``."""
    x, y, a, known, errors, spare = block
    hidden = len(known)
    _, second = layers(weights, len(x) - 1, hidden)
    d_first, d_second = layers(gradient, len(x) - 1, hidden)
    forward(weights, x, a, known, errors, spare, logistic, squashed)
    _subtract(errors, y)
    flat = errors.reshape(errors.size)
    total = dot(flat, flat)
    if squashed:  # carry each error back through the output's own activation
        targets = y.reshape(y.size)
        for n in range(len(flat)):
            flat[n] *= _slope(flat[n] + targets[n], True)
    for k in range(len(errors)):
        for j in range(hidden + 1):
            d_second[k, j] += scale * dot(errors[k], a[j])
    blame = spare[: y.shape[1]]  # one hidden unit's share of the error
    for j in range(hidden):
        for k in range(len(errors)):
            weight = second[k, j]
            for n in range(len(blame)):
                blame[n] = (blame[n] if k else 0.0) + weight * errors[k, n]
        for n in range(len(blame)):
            blame[n] *= _slope(a[j, n], logistic)
        for i in range(len(x)):
            d_first[j, i] += scale * dot(blame, x[i])
    return total


@in_place
def step_by_sample(
    weights: Array,
    step: Array,
    spare: Array,
    rows: Array,
    targets: Array,
    order: np.ndarray,
    hidden: int,
    logistic: bool,
    squashed: bool,
    rate: float,
    momentum: float,
) -> None:
    """Update the weights and their last step in place, after each sample in ``order``.

    Here samples are rows, since they come one at a time. Each ends with a 1. ``spare`` has four
    rows with room for the hidden units and the outputs, and the first starts as ones.
    """
    first, second = layers(weights, rows.shape[1] - 1, hidden)
    first_step, second_step = layers(step, rows.shape[1] - 1, hidden)
    a, blame, delta = spare[0, : hidden + 1], spare[1, :hidden], spare[2, : len(second)]
    units = a[:hidden]
    for n in order:
        x = rows[n]
        _apply(first, x, units)
        activate(units, spare[3], logistic)
        _apply(second, a, delta)
        if squashed:
            activate(delta, spare[3], squashed)
        for k in range(len(delta)):
            slope = _slope(delta[k], True) if squashed else 1.0
            delta[k] = (targets[n, k] - delta[k]) * slope
        for j in range(hidden):
            total = 0.0
            for k in range(len(delta)):
                total += delta[k] * second[k, j]
            blame[j] = total * _slope(a[j], logistic)
        _delta_rule(second, second_step, delta, a, rate, momentum)
        _delta_rule(first, first_step, blame, x, rate, momentum)


@kernel_part
def _apply(layer: Array, inputs: Array, sums: Array) -> None:
    for j in range(len(layer)):
        total = 0.0
        for i in range(len(inputs)):
            total += layer[j, i] * inputs[i]
        sums[j] = total


@kernel_part
def _delta_rule(
    layer: Array, step: Array, delta: Array, inputs: Array, rate: float, momentum: float
) -> None:
    for j in range(len(layer)):
        push = rate * delta[j]
        for i in range(len(inputs)):
            step[j, i] = momentum * step[j, i] + push * inputs[i]
            layer[j, i] += step[j, i]


@in_place
def signals(x: Array, a: Array, samples: int, logistic: bool, grid: float, rows: Array) -> None:
    """Write the part of the Jacobian that varies between samples, in multiples of ``grid``.

    d output_k / d first[j, i] = second[k, j] * (slope_j * x_i), and d output_k / d second[k, j]
    = a_j. The rows are all the slope_j * x_i, then all the a_j. Any padding is left as it was.
    """
    hidden = len(a) - 1
    nudge = 1.5 * 2.0**52 * grid  # adding and removing this drops the digits below the grid
    for j in range(hidden):
        for i in range(len(x)):
            row = rows[j * len(x) + i]
            for n in range(x.shape[1]):  # the padding of x is zero
                row[n] = (_slope(a[j, n], logistic) * x[i, n] + nudge) - nudge
    for j in range(hidden + 1):
        row = rows[hidden * len(x) + j]
        for n in range(samples):
            row[n] = (a[j, n] + nudge) - nudge


@in_place
def chain(weights: Array, products: Array, inputs: int, hidden: int, jtj: Array) -> None:
    """Write J'J over zeros, from the signals' products and the factors that they leave out."""
    _, second = layers(weights, inputs, hidden)
    width, cut = inputs + 1, hidden * (inputs + 1)
    for j in range(hidden):
        for m in range(hidden):
            shared = 0.0
            for k in range(len(second)):
                shared += second[k, j] * second[k, m]
            for p in range(j * width, (j + 1) * width):
                for q in range(np.uint64(m * width), np.uint64((m + 1) * width)):
                    jtj[p, q] = shared * products[p, q]
    for k in range(len(second)):
        start = cut + k * (hidden + 1)
        for j in range(hidden + 1):
            for m in range(hidden):
                for p in range(np.uint64(m * width), np.uint64((m + 1) * width)):
                    jtj[p, start + j] = jtj[start + j, p] = second[k, m] * products[cut + j, p]
            for m in range(hidden + 1):
                jtj[start + j, start + m] = products[cut + j, cut + m]
