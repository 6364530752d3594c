package io.heapflux.cli;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time with its zone, such as {@code 2027-01-02T03:04:05Z}. */
final class TimeConverter implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
        try {
            OffsetDateTime time =
                    OffsetDateTime.parse(text.replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"));
            if (time.toEpochSecond() < 0 || time.getYear() > 2200) {
                throw new TypeConversionException("'" + text + "' is not between the years 1970 and 2200");
            }
            return time.toInstant();
        } catch (DateTimeParseException e) {
            throw new TypeConversionException(
                    "'" + text + "' is not a time with its zone, such as 2027-01-02T03:04:05Z");
        }
    }
}
