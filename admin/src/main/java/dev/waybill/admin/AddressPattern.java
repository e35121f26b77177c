package dev.waybill.admin;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An IP address in which a part may be a range, and an asterisk stands for one part or more. */
record AddressPattern(List<Span> parts) {
    record Span(int least, int most) {}

    private static final AddressPattern ANY = new AddressPattern(List.of());

    /** Null if it is not one. */
    static @Nullable AddressPattern parse(String text) {
        if (text.equals("*")) return ANY;
        boolean six = text.contains(":");
        int count = six ? 8 : 4;
        int greatest = six ? 0xFFFF : 0xFF;
        // A gap stands for as many zeros as are missing.
        List<String> written = new ArrayList<>(List.of(text.replaceFirst("^::$", "G")
                .replaceFirst("^::", "G:")
                .replaceFirst("::$", ":G")
                .replace("::", ":G:")
                .split(six ? ":" : "\\.", -1)));
        int filler = written.contains("G") ? written.indexOf("G") : written.lastIndexOf("*");
        while (filler >= 0 && written.size() < count) written.add(filler, written.get(filler));
        String number = six ? "\\p{XDigit}{1,4}" : "\\d{1,3}";
        List<Span> parts = new ArrayList<>();
        for (String part : written) {
            String range = part.equals("*") ? (six ? "0-FFFF" : "0-255") : six && part.equals("G") ? "0" : part;
            if (!range.matches(number + "(-" + number + ")?")) return null;
            String[] ends = range.split("-", -1);
            Span span = new Span(
                    Integer.parseInt(ends[0], six ? 16 : 10), Integer.parseInt(ends[ends.length - 1], six ? 16 : 10));
            if (span.least > span.most || span.most > greatest) return null;
            parts.add(span);
        }
        return parts.size() == count ? new AddressPattern(parts) : null;
    }

    boolean matches(String address) {
        if (parts.isEmpty()) return true;
        AddressPattern exact = parse(address.replaceFirst("%.*", ""));
        return exact != null
                && exact.parts.size() == parts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(i -> exact.parts.get(i).least >= parts.get(i).least
                                && exact.parts.get(i).most <= parts.get(i).most);
    }

    /** Sorts the narrowest first, part by part from the left. */
    String breadth() {
        return parts.isEmpty()
                ? "G"
                : parts.stream()
                        .map(span -> HexFormat.of().withUpperCase().toHexDigits((short) (span.most - span.least)))
                        .collect(Collectors.joining());
    }
}
