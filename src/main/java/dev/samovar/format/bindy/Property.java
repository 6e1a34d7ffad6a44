package dev.samovar.format.bindy;

import dev.samovar.data.BadValue;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.camel.dataformat.bindy.BindyAbstractFactory;
import org.apache.camel.dataformat.bindy.annotation.DataField;
import org.apache.camel.dataformat.bindy.annotation.Link;
import org.apache.camel.dataformat.bindy.annotation.OneToMany;
import org.jspecify.annotations.Nullable;

/**
 * One {@code @DataField} as a column.
 *
 * @param path the {@code @Link} fields that lead to it from the record, and then itself
 */
record Property(List<Field> path, DataField annotation, Type type) {
    /** In the order of the file. */
    static List<Property> allOf(Class<?> model, Place place) {
        List<Property> all = new ArrayList<>();
        collect(model, List.of(), all, place);
        all.sort(Comparator.comparingInt(property -> property.annotation().pos()));
        return all;
    }

    private static void collect(Class<?> model, List<Field> links, List<Property> all, Place place) {
        for (Field field : model.getDeclaredFields()) {
            List<Field> path = new ArrayList<>(links);
            path.add(field);
            DataField annotation = field.getAnnotation(DataField.class);
            if (annotation != null) {
                field.setAccessible(true);
                all.add(new Property(path, annotation, typeOf(field, annotation, place)));
            } else if (field.isAnnotationPresent(Link.class) && !links.contains(field)) {
                field.setAccessible(true);
                collect(field.getType(), path, all, place);
            } else if (field.isAnnotationPresent(OneToMany.class)) {
                throw new Mistake(place, "the field " + field.getName() + " is @OneToMany, which is no column.", "");
            }
        }
    }

    private static Type typeOf(Field field, DataField annotation, Place place) {
        return switch (field.getType().getSimpleName().toLowerCase(Locale.ROOT)) {
            case "string", "char", "character" -> Type.TEXT;
            case "byte", "short", "int", "integer", "long" -> Type.INTEGER;
            case "bigdecimal", "biginteger" -> Type.DECIMAL;
            case "float", "double" -> Type.DOUBLE;
            case "boolean" -> Type.BOOLEAN;
            case "localdate" -> Type.DATE;
            case "localtime" -> Type.TIME;
            case "localdatetime" -> Type.TIMESTAMP;
            case "date" -> annotation.pattern().matches(".*[HhKk].*") ? Type.TIMESTAMP : Type.DATE;
            default -> {
                if (!field.getType().isEnum()) {
                    throw new Mistake(place, "no column can have the type of the field " + field.getName() + ".", "");
                }
                yield Type.TEXT;
            }
        };
    }

    private Field field() {
        return path.get(path.size() - 1);
    }

    String name() {
        return field().getName();
    }

    /** The zone in which Bindy reads and writes a {@link Date}; see {@link Model}. */
    private ZoneId zone() {
        return annotation.timezone().isEmpty()
                ? ZoneOffset.UTC
                : java.util.TimeZone.getTimeZone(annotation.timezone()).toZoneId();
    }

    /** Bindy marks an empty number with the type's least value, which must not pass for data. */
    @SuppressWarnings("JavaUtilDate")
    @Nullable
    Object valueIn(@Nullable Object record) {
        Object value = record;
        try {
            for (int step = 0; value != null && step < path.size(); step++) {
                value = path.get(step).get(value);
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        if (value == null
                || (type != Type.BOOLEAN
                        && value.equals(BindyAbstractFactory.getDefaultValueForPrimitive(field().getType(), false)))) {
            return null;
        }
        if (value instanceof Date date) {
            LocalDateTime moment = LocalDateTime.ofInstant(date.toInstant(), zone());
            return type == Type.DATE ? moment.toLocalDate() : moment;
        }
        return switch (type) {
            case TEXT -> value instanceof Enum<?> constant ? constant.name() : value.toString();
            case INTEGER -> Long.valueOf(((Number) value).longValue());
            case DECIMAL -> new BigDecimal(value.toString());
            case DOUBLE -> Double.valueOf(value.toString());
            default -> value;
        };
    }

    /** Sets a value of the column's type in a record's objects, which are held by the names of their classes. */
    void set(Map<String, Object> objects, @Nullable Object value) {
        Class<?> held = field().getType();
        if (value == null && held.isPrimitive()) {
            throw new BadValue("there is no value, which the field's type " + held + " must have");
        }
        try {
            field().set(
                            objects.get(field().getDeclaringClass().getName()),
                            value == null ? null : narrowed(value, held));
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw new BadValue(
                    Words.quote(String.valueOf(value)) + " does not fit the field's type " + held.getSimpleName());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private Object narrowed(Object value, Class<?> held) {
        String text = value.toString();
        return switch (held.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "byte" -> Byte.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "int", "integer" -> Integer.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "biginteger" -> ((BigDecimal) value).toBigIntegerExact();
            case "char", "character" -> text.length() == 1 ? Character.valueOf(text.charAt(0)) : text;
            case "date" -> {
                LocalDateTime moment = value instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) value;
                yield Date.from(moment.atZone(zone()).toInstant());
            }
            default -> held.isEnum() ? Enum.valueOf((Class) held, text) : value;
        };
    }
}
