package dev.samovar.spec;

import dev.samovar.problem.Place;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ValueType} of a Java type. */
final class ValueTypes {
    private static final ClassValue<ValueType> BY_CLASS = new ClassValue<>() {
        @Override
        protected ValueType computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    private ValueTypes() {}

    static ValueType of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    static ValueType of(AnnotatedType type) {
        if (type.getType() instanceof Class<?> plain) {
            return of(plain);
        }
        if (type instanceof AnnotatedParameterizedType generic) {
            Class<?> raw = (Class<?>) ((ParameterizedType) generic.getType()).getRawType();
            AnnotatedType[] parts = generic.getAnnotatedActualTypeArguments();
            if (raw == List.class) {
                return new ValueType.ListOf(of(parts[0]), isNullable(parts[0]));
            }
            if (raw == Map.class) {
                return new ValueType.MapOf(of(parts[0]), isNullable(parts[0]), of(parts[1]), isNullable(parts[1]));
            }
        }
        throw new IllegalArgumentException("an option cannot have the type " + type);
    }

    static boolean isNullable(AnnotatedType type) {
        return type.isAnnotationPresent(Nullable.class);
    }

    /** A class's own account of what to write for it, fit to stand inside a sentence. */
    static String describe(Class<?> type) {
        Doc doc = type.getAnnotation(Doc.class);
        String text = doc == null ? descriptionField(type) : doc.value();
        if (text.isEmpty()) {
            return type.isEnum() ? Names.either(Names.constants(type)) : Names.phrase(type);
        }
        boolean capitalised = text.length() > 1 && !Character.isUpperCase(text.charAt(1));
        String phrase = capitalised ? Character.toLowerCase(text.charAt(0)) + text.substring(1) : text;
        return phrase.endsWith(".") ? phrase.substring(0, phrase.length() - 1) : phrase;
    }

    private static String descriptionField(Class<?> type) {
        try {
            Field field = type.getField("DESCRIPTION");
            field.setAccessible(true);
            return String.valueOf(field.get(null));
        } catch (ReflectiveOperationException absent) {
            return "";
        }
    }

    private static ValueType inspect(Class<?> type) {
        ScalarType scalar = ScalarType.find(type);
        if (scalar != null) {
            return scalar;
        }
        if (Node.class.isAssignableFrom(type)) {
            return new ValueType.Raw(type);
        }
        Method read = factory(type, "read", Node.class, Binder.class);
        if (read != null) {
            return new ValueType.Custom(type, read);
        }
        Method of = factory(type, "of", String.class, Place.class);
        if (of != null) {
            return new ValueType.Parsed(type, of);
        }
        if (type.isEnum()) {
            return new ValueType.Choice(type);
        }
        if (type.isRecord()) {
            return new ValueType.Nested(type);
        }
        if (type.isInterface()) {
            return new ValueType.AnyKind(type);
        }
        throw new IllegalArgumentException("an option cannot have the type " + type.getName());
    }

    /** Searches by hand, since getMethod words its exception with streams. */
    private static @Nullable Method factory(Class<?> type, String name, Class<?>... parameters) {
        for (Method method : type.getDeclaredMethods()) {
            if (Modifier.isStatic(method.getModifiers())
                    && method.getName().equals(name)
                    && Arrays.equals(method.getParameterTypes(), parameters)) {
                method.setAccessible(true);
                return method;
            }
        }
        return null;
    }
}
