package dev.waybill.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values filed under topic strings, in which a level of {@code +} stands for any one level and {@code #} for any number. */
final class TopicTree<T> {
    private static final String ONE = "+";
    private static final String MANY = "#";

    private static final class Node<T> {
        final @Nullable Node<T> parent;
        final String level;
        final Map<String, Node<T>> children = new HashMap<>(2);

        @Nullable
        T value;

        long step;

        Node(@Nullable Node<T> parent, String level) {
            this.parent = parent;
            this.level = level;
        }
    }

    private final Node<T> root = new Node<>(null, "");
    private long step;

    /** The string up to its first wildcard, with which every topic that it matches starts. */
    static String stemOf(String filter) {
        return Stream.of(levels(filter))
                .takeWhile(level -> !level.equals(ONE) && !level.equals(MANY))
                .collect(Collectors.joining("/"));
    }

    T at(String filter, Supplier<T> ifAbsent) {
        Node<T> node = nodeAt(filter);
        if (node.value == null) node.value = ifAbsent.get();
        return node.value;
    }

    void remove(String filter) {
        Node<T> node = nodeAt(filter);
        node.value = null;
        for (Node<T> parent;
                node.value == null && node.children.isEmpty() && (parent = node.parent) != null;
                node = parent) parent.children.remove(node.level);
    }

    /** Gives each value whose string matches, once. */
    void match(String topic, Consumer<T> found) {
        List<Node<T>> reached = new ArrayList<>(4);
        step++;
        reach(root, reached);
        for (String level : levels(topic)) {
            List<Node<T>> before = reached;
            reached = new ArrayList<>(4);
            step++;
            for (Node<T> node : before) {
                if (node.level.equals(MANY)) reach(node, reached);
                reach(node.children.get(level), reached);
                reach(node.children.get(ONE), reached);
            }
        }
        for (Node<T> node : reached) {
            if (node.value != null) found.accept(node.value);
        }
    }

    private void reach(@Nullable Node<T> first, List<Node<T>> reached) {
        for (Node<T> node = first; node != null && node.step != step; node = node.children.get(MANY)) {
            node.step = step;
            reached.add(node);
        }
    }

    private Node<T> nodeAt(String filter) {
        Node<T> node = root;
        for (String level : levels(filter)) {
            Node<T> parent = node;
            node = parent.children.computeIfAbsent(level, name -> new Node<>(parent, name));
        }
        return node;
    }

    private static String[] levels(String topic) {
        return topic.split("/", -1);
    }
}
