/**
 * The best projective tree with one root (Eisner, 1996), as each word's head, or -1.
 * `arcs[dependent][head]` is an arc's score, and `arcs[word][arcs.length]` that of being the root.
 */
export function bestTree(arcs: readonly (readonly number[])[]): number[] {
  const size = arcs.length;
  // Indexed by head and far end. An open span has an arc between its ends; a closed one has all that hangs from it.
  const [open, closed] = [new Float32Array(size * size), new Float32Array(size * size)];
  const [openSplit, closedSplit] = [new Int16Array(size * size), new Int16Array(size * size)];
  const close = (head: number, end: number): void => {
    const step = Math.sign(end - head);
    let best = -Infinity;
    for (let middle = end; middle !== head; middle -= step) {
      const score = open[head * size + middle] + closed[middle * size + end];
      if (score <= best) continue;
      best = score;
      closedSplit[head * size + end] = middle;
    }
    closed[head * size + end] = best;
  };
  for (let width = 1; width < size; width++) {
    for (let left = 0, right = width; right < size; left++, right++) {
      let best = -Infinity;
      let split = left;
      for (let middle = left; middle < right; middle++) {
        const score = closed[left * size + middle] + closed[right * size + middle + 1];
        if (score <= best) continue;
        best = score;
        split = middle;
      }
      open[left * size + right] = best + arcs[right][left];
      open[right * size + left] = best + arcs[left][right];
      openSplit[left * size + right] = split;
      close(left, right);
      close(right, left);
    }
  }

  const heads = new Array<number>(size).fill(-1);
  const follow = (head: number, end: number): void => {
    if (head === end) return;
    const dependent = closedSplit[head * size + end];
    const [left, right] = [Math.min(head, dependent), Math.max(head, dependent)];
    heads[dependent] = head;
    follow(left, openSplit[left * size + right]);
    follow(right, openSplit[left * size + right] + 1);
    follow(dependent, end);
  };
  const asRoot = arcs.map((scores, word) => scores[size] + closed[word * size] + closed[word * size + size - 1]);
  const root = asRoot.indexOf(Math.max(...asRoot));
  follow(root, 0);
  follow(root, size - 1);
  return heads;
}
