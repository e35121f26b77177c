package dev.waybill.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads seconds, with any fraction, as milliseconds. */
final class Seconds implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
        if (!text.matches("\\d{1,12}(\\.\\d*)?|\\.\\d+")) {
            throw new TypeConversionException("'" + text + "' is not a number of seconds, such as 30 or 0.5");
        }
        return new BigDecimal(text)
                .movePointRight(3)
                .setScale(0, RoundingMode.CEILING)
                .longValueExact();
    }
}
