package dev.samovar.profile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samovar.data.Type;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A profile as JSON, whose names are those of its records' components. */
public final class ProfileJson {
    private ProfileJson() {}

    /** One object, with the {@code fixes} after the rest. */
    public static String of(Profile profile) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            Map<String, @Nullable Object> members = membersOf(profile);
            members.put("fixes", profile.fixes());
            write(members, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
        if (value instanceof Record parts) {
            write(membersOf(parts), json);
        } else if (value instanceof Map<?, ?> members) {
            json.writeStartObject();
            for (Map.Entry<?, ?> member : members.entrySet()) {
                json.writeFieldName(member.getKey().toString());
                write(member.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof List<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(item, json);
            }
            json.writeEndArray();
        } else {
            json.writeObject(value instanceof Type type ? type.toString() : value);
        }
    }

    private static Map<String, @Nullable Object> membersOf(Record parts) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (RecordComponent part : parts.getClass().getRecordComponents()) {
            try {
                members.put(part.getName(), part.getAccessor().invoke(parts));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return members;
    }
}
