package dev.waybill.admin;

import java.util.ArrayList;
import java.util.List;

/** Lays out a display as runmqsc does: an indent, then two columns, with a line to itself for a long item. */
final class Columns {
    private static final String INDENT = "   ";
    private static final int WIDTH = 40;
    private static final int LONG_ITEM = 38;

    private Columns() {}

    static List<String> layOut(List<String> items) {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            String left = items.get(i);
            boolean paired = i + 1 < items.size()
                    && left.length() < LONG_ITEM
                    && items.get(i + 1).length() < LONG_ITEM;
            lines.add(paired ? INDENT + left + " ".repeat(WIDTH - left.length()) + items.get(++i) : INDENT + left);
        }
        return lines;
    }
}
