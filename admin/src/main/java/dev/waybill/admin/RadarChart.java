package dev.waybill.admin;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** Draws splats over one another as SVG. */
public final class RadarChart {
    private static final int RADIUS = 190;

    /** Zero is a small ring and not a point, or an axis between two that are zero would be a hairline. */
    private static final int HUB = 22;

    private static final double RING = 0.25;
    private static final String HEAD = """
            <svg xmlns='http://www.w3.org/2000/svg' viewBox='-370 -300 740 540' font-family='system-ui,sans-serif' font-size='16'>
            <style>@media (prefers-color-scheme: dark) {
              rect {fill: #191f29} .grid {stroke: #364153} .used {fill: #e3e8f0} .unused {fill: #8793a6}
              .splat0 {color: #ff85a8} .splat1 {color: #6ea8ff}
            }</style>
            <rect x='-370' y='-300' width='740' height='540' fill='white'/>
            """;
    private static final List<String> COLOURS = List.of("#b0214f", "#1f6fb5");

    private RadarChart() {}

    /** Of one splat, or two. */
    public static String of(List<Splat> splats) {
        List<String> axes = List.copyOf(splats.get(0).axes().keySet());
        ToDoubleFunction<String> reach = axis ->
                splats.stream().mapToDouble(splat -> splat.reach(axis)).max().orElse(0);
        // An even exchange lies at a half, and one message more must not change the scale.
        int rings = (int)
                Math.max(2, Math.ceil(axes.stream().mapToDouble(reach).max().orElse(0) / RING - 0.05));
        DoubleUnaryOperator length = value -> HUB + (RADIUS - HUB) * value / (rings * RING);
        StringBuilder svg = new StringBuilder(HEAD);
        for (int ring = 0; ring <= rings; ring++)
            svg.append(line(
                    "<circle class='grid' r='%.1f' fill='none' stroke='#d8dde5'/>", length.applyAsDouble(ring * RING)));
        for (int i = 0; i < axes.size(); i++)
            svg.append(axis(axes.get(i), (double) i / axes.size(), reach.applyAsDouble(axes.get(i)) >= 0.01));
        for (int n = 0; n < splats.size(); n++) svg.append(shape(splats.get(n), n, axes, length));
        for (int ring = 1; ring <= rings; ring++) {
            Point at = Point.at(4.5 / axes.size(), length.applyAsDouble(ring * RING));
            svg.append(line(
                    "<text class='unused' x='%.1f' y='%.1f' fill='#6b7585' font-size='13' text-anchor='end'>%.2f</text>",
                    at.x - 3, at.y + 4, ring * RING));
        }
        return svg.append("</svg>").toString();
    }

    private record Point(double x, double y) {
        /** The turn is a fraction of the circle, clockwise from the top. */
        static Point at(double turn, double length) {
            return new Point(length * Math.sin(2 * Math.PI * turn), -length * Math.cos(2 * Math.PI * turn));
        }

        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%.1f,%.1f", x, y);
        }
    }

    private static String axis(String name, double turn, boolean used) {
        Point label = Point.at(turn, RADIUS + 14);
        return line(
                "<path class='grid' d='M%s L%s' stroke='#d8dde5'/><text class='%s' x='%.1f' y='%.1f' fill='%s' text-anchor='%s'>%s</text>",
                Point.at(turn, HUB),
                Point.at(turn, RADIUS),
                used ? "used" : "unused",
                label.x,
                label.y * 1.03 + 5,
                used ? "#1b2330" : "#6b7585",
                label.x > 1 ? "start" : label.x < -1 ? "end" : "middle",
                escaped(name));
    }

    private static String shape(Splat splat, int n, List<String> axes, DoubleUnaryOperator length) {
        StringJoiner corners = new StringJoiner(" ");
        StringBuilder dots = new StringBuilder();
        for (int i = 0; i < axes.size(); i++) {
            double reach = splat.reach(axes.get(i));
            Point corner = Point.at((double) i / axes.size(), length.applyAsDouble(reach));
            corners.add(corner.toString());
            if (reach >= 0.01) dots.append(line("<circle cx='%.1f' cy='%.1f' r='4'/>", corner.x, corner.y));
        }
        return line(
                "<g class='splat%d' color='%s' fill='currentColor'><polygon points='%s' fill-opacity='0.25' stroke='currentColor' stroke-width='2' stroke-linejoin='round'/>%s<text x='-360' y='%d' font-size='19' font-weight='bold'>%s</text></g>",
                n, COLOURS.get(n), corners, dots, 26 * n - 274, escaped(splat.name() + ": " + splat.pattern()));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The project does without Error Prone's annotations.
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + "\n";
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", " ")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
