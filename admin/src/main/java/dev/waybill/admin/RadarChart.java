package dev.waybill.admin;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws splats over one another as SVG. */
public final class RadarChart {
    private static final int RADIUS = 200;
    private static final List<String> COLOURS = List.of("#b0214f", "#1f6fb5");

    private RadarChart() {}

    public static String of(List<Splat> splats) {
        List<String> axes = List.copyOf(splats.get(0).axes().keySet());
        // The rim is at a half, which is a put or a get of an even exchange, unless something lies beyond it.
        double rim =
                splats.stream().anyMatch(splat -> axes.stream().anyMatch(axis -> splat.value(axis) > 0.5)) ? 1 : 0.5;
        StringBuilder svg = new StringBuilder(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-390 -300 780 560' font-family='sans-serif' font-size='13'>\n<rect x='-390' y='-300' width='780' height='560' fill='white'/>\n");
        for (int ring = 1; ring <= 4; ring++)
            svg.append(line(
                    "<circle r='%d' fill='none' stroke='#ddd'/><text x='4' y='%d' fill='#777' font-size='10'>%.2f</text>",
                    RADIUS * ring / 4, 12 - RADIUS * ring / 4, rim * ring / 4));
        for (int i = 0; i < axes.size(); i++) {
            double x = Math.sin(2 * Math.PI * i / axes.size());
            double y = -Math.cos(2 * Math.PI * i / axes.size());
            svg.append(line(
                    "<path d='M0,0 L%.1f,%.1f' stroke='#ddd'/><text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>",
                    RADIUS * x,
                    RADIUS * y,
                    (RADIUS + 12) * x,
                    (RADIUS + 16) * y + 4,
                    x > 0.1 ? "start" : x < -0.1 ? "end" : "middle",
                    axes.get(i)));
        }
        for (int n = 0; n < splats.size(); n++) {
            Splat splat = splats.get(n);
            String points = IntStream.range(0, axes.size())
                    .mapToObj(i -> {
                        double length = RADIUS * splat.reach(axes.get(i)) / rim;
                        return String.format(
                                Locale.ROOT,
                                "%.1f,%.1f",
                                length * Math.sin(2 * Math.PI * i / axes.size()),
                                -length * Math.cos(2 * Math.PI * i / axes.size()));
                    })
                    .collect(Collectors.joining(" "));
            svg.append(line(
                    "<polygon points='%s' fill='%2$s' fill-opacity='0.3' stroke='%2$s' stroke-width='2' stroke-linejoin='round'/><text x='-375' y='%3$d' fill='%2$s' font-size='16'>%4$s</text>",
                    points, COLOURS.get(n), 22 * n - 272, escaped(splat.name() + ": " + splat.pattern())));
        }
        return svg.append("</svg>").toString();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The project does without Error Prone's annotations.
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + "\n";
    }

    private static String escaped(String text) {
        return text.replaceAll("\\p{Cc}", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
