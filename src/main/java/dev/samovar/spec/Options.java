package dev.samovar.spec;

import dev.samovar.problem.Place;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of a record: the one model behind binding, help, the reference, the JSON Schema and forms. */
public final class Options {
    private static final ClassValue<Options> BY_RECORD = new ClassValue<>() {
        @Override
        protected Options computeValue(Class<?> type) {
            return new Options(type);
        }
    };

    /** An argument of the constructor: an option, or else the place or something inline. */
    record Part(Class<?> type, @Nullable Option option) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<Option> all = new ArrayList<>();
    private final Constructor<?> constructor;
    private @Nullable Class<?> inlineKind;

    private Options(Class<?> type) {
        if (!type.isRecord()) {
            throw new IllegalArgumentException(type.getName() + " is not a record");
        }
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            parts.add(new Part(types[i], declare(components[i])));
        }
        try {
            constructor = type.getDeclaredConstructor(types);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("every record has a canonical constructor", e);
        }
        constructor.setAccessible(true);
    }

    /** A record's options in the order declared, with those of its {@link Inline} records among them. */
    public static List<Option> of(Class<?> recordClass) {
        return List.copyOf(layoutOf(recordClass).all);
    }

    /**
     * The options to show for a type, which are none unless it is a record. The components of a record that reads
     * itself need not be options, so they count only if they are documented.
     */
    public static List<Option> within(ValueType type) {
        if (type instanceof ValueType.Nested nested) {
            return of(nested.type());
        }
        if (type instanceof ValueType.Custom custom && custom.type().isRecord()) {
            for (RecordComponent component : custom.type().getRecordComponents()) {
                if (component.isAnnotationPresent(Doc.class)) {
                    return of(custom.type());
                }
            }
        }
        return List.of();
    }

    static Options layoutOf(Class<?> recordClass) {
        return BY_RECORD.get(recordClass);
    }

    List<Part> parts() {
        return parts;
    }

    Constructor<?> constructor() {
        return constructor;
    }

    /** The interface of the {@link Inline} kind that takes the keys left over, if there is one. */
    @Nullable
    Class<?> inlineKind() {
        return inlineKind;
    }

    private @Nullable Option declare(RecordComponent component) {
        Class<?> type = component.getType();
        if (type == Place.class) {
            return null;
        }
        if (!component.isAnnotationPresent(Inline.class)) {
            Option option = Option.of(component);
            all.add(option);
            return option;
        }
        if (type.isInterface()) {
            inlineKind = type;
        } else {
            all.addAll(of(type));
        }
        return null;
    }
}
