// The few operations on vectors that the network needs. Matrices are flat, row after row.

export const sigmoid = (x) => 1 / (1 + Math.exp(-x));

/** A plain loop is several times as fast as a typed array's `map`. */
export function vector(size, valueAt) {
  const result = new Float32Array(size);
  for (let index = 0; index < size; index++) result[index] = valueAt(index);
  return result;
}

/** W x + b, for a layer stored as torch's Linear: [output, input]. */
export function linear({ weight, bias }, x) {
  const result = new Float32Array(bias.length);
  const size = x.length;
  // Four sums side by side do not wait for one another.
  const inFours = size - (size % 4);
  for (let row = 0, at = 0; row < result.length; row++, at += size) {
    let a = bias[row];
    let b = 0;
    let c = 0;
    let d = 0;
    for (let column = 0; column < inFours; column += 4) {
      a += weight[at + column] * x[column];
      b += weight[at + column + 1] * x[column + 1];
      c += weight[at + column + 2] * x[column + 2];
      d += weight[at + column + 3] * x[column + 3];
    }
    for (let column = inFours; column < size; column++) a += weight[at + column] * x[column];
    result[row] = a + b + c + d;
  }
  return result;
}

/** A [from unit, to unit] matrix as a Linear with no bias. */
export function transposed(matrix, inputs) {
  const outputs = matrix.length / inputs;
  const weight = new Float32Array(matrix.length);
  for (let from = 0; from < inputs; from++) {
    for (let to = 0; to < outputs; to++) weight[to * inputs + from] = matrix[from * outputs + to];
  }
  return { weight, bias: new Float32Array(outputs) };
}

export function weightedSum(vectors, weights) {
  const result = new Float32Array(vectors[0].length);
  vectors.forEach((each, index) => {
    for (let unit = 0; unit < result.length; unit++) result[unit] += weights[index] * each[unit];
  });
  return result;
}

export function dot(left, right) {
  let total = 0;
  for (let index = 0; index < left.length; index++) total += left[index] * right[index];
  return total;
}

export function joined(vectors) {
  const result = new Float32Array(vectors.reduce((length, each) => length + each.length, 0));
  let at = 0;
  for (const each of vectors) {
    result.set(each, at);
    at += each.length;
  }
  return result;
}

export function softmax(logits) {
  const powers = new Float64Array(logits.length);
  let [highest, total] = [-Infinity, 0];
  for (const logit of logits) highest = Math.max(highest, logit);
  for (let index = 0; index < powers.length; index++) {
    powers[index] = Math.exp(logits[index] - highest);
    total += powers[index];
  }
  for (let index = 0; index < powers.length; index++) powers[index] /= total;
  return powers;
}
