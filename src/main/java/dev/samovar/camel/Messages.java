package dev.samovar.camel;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.Exchange;
import org.apache.camel.NoTypeConversionAvailableException;
import org.jspecify.annotations.Nullable;

/** What a run takes from an exchange's message. */
final class Messages {
    private Messages() {}

    /** The headers that hold a plain value. As in Camel, letter case does not count in their names. */
    static Map<String, String> parameters(Exchange exchange) {
        Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        exchange.getMessage().getHeaders().forEach((name, value) -> {
            if (value instanceof CharSequence
                    || value instanceof Number
                    || value instanceof Boolean
                    || value instanceof Temporal) {
                parameters.put(name, textOf(value));
            }
        });
        return parameters;
    }

    static String textOf(Object value) {
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    static @Nullable String fileName(Exchange exchange) {
        String name = exchange.getMessage().getHeader(Exchange.FILE_NAME, String.class);
        return name == null || name.isBlank() ? null : name;
    }

    /** Writes a body to a file. One that is absent has no bytes. */
    static void save(@Nullable Object body, Exchange exchange, Path file) throws IOException {
        try (OutputStream saved = Files.newOutputStream(file);
                InputStream bytes = body == null
                        ? InputStream.nullInputStream()
                        : exchange.getContext()
                                .getTypeConverter()
                                .mandatoryConvertTo(InputStream.class, exchange, body)) {
            bytes.transferTo(saved);
        } catch (NoTypeConversionAvailableException e) {
            throw new IOException("its body cannot be read as bytes", e);
        }
    }
}
