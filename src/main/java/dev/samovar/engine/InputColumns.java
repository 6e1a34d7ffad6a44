package dev.samovar.engine;

import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of one input as it was read, which are those of its rows in a reject file. */
record InputColumns(String file, @Nullable String sheet, Schema schema) {
    static InputColumns of(List<String> texts) {
        List<Field> fields = new ArrayList<>();
        for (int at = 2; at + 1 < texts.size(); at += 2) {
            fields.add(new Field(texts.get(at), Type.valueOf(texts.get(at + 1))));
        }
        return new InputColumns(texts.get(0), texts.get(1).isEmpty() ? null : texts.get(1), new Schema(fields));
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(List.of(file, sheet == null ? "" : sheet));
        for (Field field : schema.fields()) {
            Collections.addAll(texts, field.name(), field.type().name());
        }
        return texts;
    }
}
