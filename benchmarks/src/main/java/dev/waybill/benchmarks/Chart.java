package dev.waybill.benchmarks;

import java.util.List;
import java.util.Locale;

/** Draws ratios as bars on a logarithmic scale, with a mark at each target. */
final class Chart {
    record Bar(String row, double ratio, double target) {}

    private static final int WIDTH = 760;
    private static final int ROW_HEIGHT = 20;
    private static final int TOP = 50;
    private static final int PARITY_X = 220;
    private static final int DECADE_WIDTH = 240;
    private static final int MOST = 100;

    private Chart() {}

    static String svg(List<Bar> bars) {
        int bottom = TOP + bars.size() * ROW_HEIGHT;
        StringBuilder svg = new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="10" y="18">Waybill's speed as a multiple of the best peer's. The black mark is the target, and an orange bar misses it.</text>
                """.formatted(WIDTH, bottom + 10));
        for (int times : List.of(1, 2, 5, 10, 20, 50, MOST)) {
            svg.append("<path d=\"M%d %dV%d\" stroke=\"#ccc\"/>".formatted(x(times), TOP - 4, bottom));
            svg.append(
                    "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%dx</text>\n".formatted(x(times), TOP - 8, times));
        }
        for (int i = 0; i < bars.size(); i++) draw(bars.get(i), TOP + i * ROW_HEIGHT, svg);
        return svg.append("</svg>\n").toString();
    }

    private static void draw(Bar bar, int y, StringBuilder svg) {
        String colour = bar.ratio >= bar.target ? "#2b7bba" : "#e08214";
        String ratio = String.format(Locale.ROOT, "%,.1fx", Math.floor(bar.ratio * 10) / 10);
        svg.append("<text x=\"10\" y=\"%d\">%s</text>".formatted(y + 13, bar.row));
        svg.append("<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-width=\"13\"/>"
                .formatted(PARITY_X, y + 9, x(bar.ratio), colour));
        svg.append("<path d=\"M%d %dv18\" stroke=\"black\" stroke-width=\"2\"/>".formatted(x(bar.target), y));
        svg.append(
                "<text x=\"%d\" y=\"%d\">%s</text>\n".formatted(x(Math.max(bar.ratio, bar.target)) + 5, y + 13, ratio));
    }

    private static int x(double ratio) {
        return PARITY_X + (int) Math.round(DECADE_WIDTH * Math.log10(Math.clamp(ratio, 0.5, MOST)));
    }
}
