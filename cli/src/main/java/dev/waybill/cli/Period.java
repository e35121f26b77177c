package dev.waybill.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The intervals of accounting that ended between two times. */
record Period(String text, @Nullable Instant from, @Nullable Instant to) {
    static final String HELP =
            "FROM..TO, either of which may be left out. Each is a time ago (30m, 2h, 7d), a time today (09:30), a date, or a date and time (2027-01-31T09:30).";

    static final class Converter implements ITypeConverter<Period> {
        private static final Pattern AGO = Pattern.compile("(\\d{1,6})([smhd])");

        @Override
        public Period convert(String text) {
            String[] ends = text.split("\\.\\.", 2);
            try {
                Instant from = timeOf(ends[0].strip());
                Instant to = ends.length == 1 ? null : timeOf(ends[1].strip());
                if (from != null && to != null && !from.isBefore(to))
                    throw new TypeConversionException(text + " ends before it starts");
                return new Period(text, from, to);
            } catch (DateTimeException e) {
                throw new TypeConversionException(text + " is not " + HELP.substring(0, HELP.length() - 1));
            }
        }

        private static @Nullable Instant timeOf(String text) {
            if (text.isEmpty()) return null;
            Matcher ago = AGO.matcher(text);
            if (ago.matches())
                return Instant.now().minus(Duration.parse((ago.group(2).equals("d") ? "P" : "PT") + text));
            ZoneId zone = ZoneId.systemDefault();
            if (!text.contains("-"))
                return LocalTime.parse(text)
                        .atDate(LocalDate.now(zone))
                        .atZone(zone)
                        .toInstant();
            if (!text.contains(":"))
                return LocalDate.parse(text).atStartOfDay(zone).toInstant();
            return DateTimeFormatter.ISO_DATE_TIME.withZone(zone).parse(text.replace(' ', 'T'), Instant::from);
        }
    }

    /** As parameters of DISPLAY ACCOUNT. */
    String mqsc() {
        return " FROM('" + (from == null ? Instant.EPOCH : from) + "')" + (to == null ? "" : " TO('" + to + "')");
    }
}
