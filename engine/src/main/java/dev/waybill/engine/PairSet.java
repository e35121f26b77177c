package dev.waybill.engine;

import java.util.Arrays;

/**
 * A sorted set of pairs of longs, at 16 to 32 bytes a pair. It is a B-tree of two levels: arrays of pairs, under one
 * array of their lower bounds. Library trees spend an object on each entry, which a deep queue cannot afford.
 */
final class PairSet {
    private static final int LEAF_PAIRS = 256;
    private static final int SMALLEST_LEAF_PAIRS = 4;

    private Leaf[] leaves = {new Leaf(SMALLEST_LEAF_PAIRS)};
    private long[] fences = {Long.MIN_VALUE, Long.MIN_VALUE};
    private int leafCount = 1;
    private int size;

    /** Where the last search ended. */
    private int leafAt;

    private int pairAt;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Looks for the least pair that is at least this one. {@link #first} and {@link #second} then give it. */
    boolean seek(long first, long second) {
        locate(first, second);
        return settle();
    }

    boolean seek(long first) {
        return seek(first, Long.MIN_VALUE);
    }

    /** Looks for a pair that starts with this. */
    boolean find(long first) {
        return seek(first) && first() == first;
    }

    /** Moves on from a pair that was found, if the set has not changed since. */
    boolean next() {
        pairAt++;
        return settle();
    }

    long first() {
        return leaves[leafAt].pairs[2 * pairAt];
    }

    long second() {
        return leaves[leafAt].pairs[2 * pairAt + 1];
    }

    void add(long first, long second) {
        locate(first, second);
        Leaf leaf = leaves[leafAt];
        if (pairAt < leaf.end && first() == first && second() == second) return;
        if (leaf.size() == LEAF_PAIRS) {
            split(leaf, pairAt == leaf.end);
            locate(first, second);
        }
        leaves[leafAt].insert(pairAt, first, second);
        size++;
    }

    void remove(long first, long second) {
        if (seek(first, second) && first() == first && second() == second) removeFound();
    }

    /** Removes the pair that the last search found. */
    void removeFound() {
        Leaf leaf = leaves[leafAt];
        leaf.remove(pairAt);
        size--;
        if (leafCount == 1) return;
        if (leaf.size() == 0) dropLeaf();
        else if (leaf.size() * 8 <= leaf.pairs.length) leaf.resize(Math.max(SMALLEST_LEAF_PAIRS, leaf.size() * 2));
    }

    /** The least second, of at least {@code floor}, among pairs whose first is in a range; else Long.MAX_VALUE. */
    long leastSecond(long lowFirst, long highFirst, long floor) {
        long least = Long.MAX_VALUE;
        locate(lowFirst, Long.MIN_VALUE);
        for (int at = leafAt; at < leafCount && (at == leafAt || fences[2 * at] <= highFirst); at++) {
            Leaf leaf = leaves[at];
            if (leaf.secondsFrom < least) least = Math.min(least, leaf.leastSecond(lowFirst, highFirst, floor));
        }
        return least;
    }

    private void locate(long first, long second) {
        leafAt = firstAtLeast(fences, 1, leafCount, first, second);
        if (leafAt == leafCount || fences[2 * leafAt] != first || fences[2 * leafAt + 1] != second) leafAt--;
        Leaf leaf = leaves[leafAt];
        pairAt = firstAtLeast(leaf.pairs, leaf.start, leaf.end, first, second);
    }

    private boolean settle() {
        if (pairAt < leaves[leafAt].end) return true;
        if (leafAt + 1 == leafCount) return false;
        pairAt = leaves[++leafAt].start;
        return true;
    }

    private static int firstAtLeast(long[] pairs, int from, int to, long first, long second) {
        // A queue works at its two ends.
        if (from == to || !isBefore(pairs, from, first, second)) return from;
        if (isBefore(pairs, to - 1, first, second)) return to;
        int low = from + 1;
        int high = to - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBefore(pairs, middle, first, second)) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    private static boolean isBefore(long[] pairs, int at, long first, long second) {
        long other = pairs[2 * at];
        return other < first || (other == first && pairs[2 * at + 1] < second);
    }

    /** When appending, moves only the last pair, so that a growing queue leaves full leaves behind it. */
    private void split(Leaf full, boolean appending) {
        int moved = appending ? 1 : LEAF_PAIRS / 2;
        Leaf upper = new Leaf(LEAF_PAIRS);
        full.end -= moved;
        System.arraycopy(full.pairs, 2 * full.end, upper.pairs, 0, 2 * moved);
        upper.end = moved;
        upper.secondsFrom = full.secondsFrom;
        if (leafCount == leaves.length) {
            leaves = Arrays.copyOf(leaves, 2 * leafCount);
            fences = Arrays.copyOf(fences, 4 * leafCount);
        }
        int at = leafAt + 1;
        System.arraycopy(leaves, at, leaves, at + 1, leafCount - at);
        System.arraycopy(fences, 2 * at, fences, 2 * at + 2, 2 * (leafCount - at));
        leaves[at] = upper;
        System.arraycopy(upper.pairs, 0, fences, 2 * at, 2);
        leafCount++;
    }

    private void dropLeaf() {
        leafCount--;
        System.arraycopy(leaves, leafAt + 1, leaves, leafAt, leafCount - leafAt);
        System.arraycopy(fences, 2 * leafAt + 2, fences, 2 * leafAt, 2 * (leafCount - leafAt));
        Arrays.fill(leaves, leafCount, leafCount + 1, null);
    }

    /** Pairs from start to end, so that the head of a queue is removed without moving the rest. */
    private static final class Leaf {
        long[] pairs;
        int start;
        int end;

        /** No second is lower. Removals leave it loose, and a range search tightens it. */
        long secondsFrom = Long.MAX_VALUE;

        Leaf(int capacity) {
            pairs = new long[2 * capacity];
        }

        int size() {
            return end - start;
        }

        void insert(int wanted, long first, long second) {
            int at = wanted;
            if (at == start && start > 0) {
                at = --start;
            } else {
                if (2 * end == pairs.length) {
                    at -= start;
                    resize(Math.max(pairs.length / 2, Math.min(LEAF_PAIRS, 2 * size())));
                }
                System.arraycopy(pairs, 2 * at, pairs, 2 * at + 2, 2 * (end++ - at));
            }
            pairs[2 * at] = first;
            pairs[2 * at + 1] = second;
            secondsFrom = Math.min(secondsFrom, second);
        }

        void remove(int at) {
            if (at == start) start++;
            else System.arraycopy(pairs, 2 * at + 2, pairs, 2 * at, 2 * (--end - at));
            if (start == end) start = end = 0;
        }

        void resize(int capacity) {
            long[] target = 2 * capacity == pairs.length ? pairs : new long[2 * capacity];
            System.arraycopy(pairs, 2 * start, target, 0, 2 * size());
            pairs = target;
            end -= start;
            start = 0;
        }

        long leastSecond(long lowFirst, long highFirst, long floor) {
            long least = Long.MAX_VALUE;
            secondsFrom = Long.MAX_VALUE;
            for (int i = 2 * start; i < 2 * end; i += 2) {
                long second = pairs[i + 1];
                secondsFrom = Math.min(secondsFrom, second);
                if (second < least && second >= floor && pairs[i] >= lowFirst && pairs[i] <= highFirst) least = second;
            }
            return least;
        }
    }
}
