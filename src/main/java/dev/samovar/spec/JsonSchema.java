package dev.samovar.spec;

import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes a record to editors, in JSON Schema draft 7. Any scalar passes for any other, because a variable may stand
 * anywhere and because an editor types {@code 007} where Samovar does not; choices are offered, not enforced.
 */
public final class JsonSchema {
    private static final List<String> SCALARS = List.of("string", "number", "boolean");
    private static final Map<String, Object> ANYTHING = Map.of();
    private static final Map<String, Object> NULL = Map.of("type", "null");

    private final List<Catalog<?>> catalogs;
    private final @Nullable Class<?> deferred;
    private final Map<Class<?>, String> names = new LinkedHashMap<>();
    private final Map<String, Object> definitions = new LinkedHashMap<>();

    private JsonSchema(List<Catalog<?>> catalogs, @Nullable Class<?> deferred) {
        this.deferred = deferred;
        this.catalogs = catalogs;
    }

    /** The schema as maps and lists in a fixed order, ready for any JSON writer. */
    public static Map<String, Object> of(Class<?> recordClass, List<Catalog<?>> catalogs) {
        return of(List.of(recordClass), catalogs, null);
    }

    /** For a file that is any of several records; {@code deferred} is what their lists of nodes are bound as later. */
    public static Map<String, Object> of(
            List<Class<?>> records, List<Catalog<?>> catalogs, @Nullable Class<?> deferred) {
        JsonSchema writer = new JsonSchema(catalogs, deferred);
        Map<String, Object> schema = object("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put(
                records.size() == 1 ? "allOf" : "anyOf",
                records.stream()
                        .map(type -> writer.schemaOf(ValueTypes.of(type)))
                        .toList());
        schema.put("definitions", writer.definitions);
        return schema;
    }

    private Map<String, Object> schemaOf(ValueType type) {
        if (deferred != null && type instanceof ValueType.ListOf nodes && nodes.item() instanceof ValueType.Raw) {
            return schemaOf(new ValueType.ListOf(ValueTypes.of(deferred), false));
        }
        if (type instanceof ValueType.ListOf list) {
            Map<String, Object> array = object("type", "array");
            array.put("items", schemaOf(list.item(), list.nullItems()));
            return anyOf(List.of(array, schemaOf(list.item())));
        }
        if (type instanceof ValueType.MapOf map) {
            Map<String, Object> mapping = object("type", "object");
            mapping.put("additionalProperties", schemaOf(map.value(), map.nullValues()));
            return mapping;
        }
        if (type instanceof ValueType.Nested nested) {
            return reference(nested.type());
        }
        if (type instanceof ValueType.AnyKind kinds) {
            return reference(kinds.type());
        }
        if (type instanceof ValueType.Custom custom) {
            // Only its code knows every form, so the record's form is just a suggestion.
            return Options.within(type).isEmpty() ? ANYTHING : anyOf(List.of(reference(custom.type()), ANYTHING));
        }
        if (type instanceof ValueType.Raw) {
            return ANYTHING;
        }
        List<?> choices = type == ScalarType.BOOLEAN ? List.of(true, false) : type.choices();
        Map<String, Object> scalar = object("type", SCALARS);
        return choices.isEmpty() ? scalar : anyOf(List.of(object("enum", choices), scalar));
    }

    private Map<String, Object> schemaOf(ValueType type, boolean nullable) {
        return nullable ? anyOf(List.of(schemaOf(type), NULL)) : schemaOf(type);
    }

    private Map<String, Object> reference(Class<?> type) {
        String name = names.get(type);
        if (name == null) {
            name = type.getSimpleName();
            for (int copy = 2; names.containsValue(name); copy++) {
                name = type.getSimpleName() + copy;
            }
            // Named before it is defined, since a kind may contain its own catalog.
            names.put(type, name);
            definitions.put(name, type.isRecord() ? record(type) : kinds(Catalog.of(type, catalogs)));
        }
        return object("$ref", "#/definitions/" + name);
    }

    private Map<String, Object> record(Class<?> type) {
        List<Map<String, Object>> forms = new ArrayList<>();
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (Option option : Options.of(type)) {
            if (option.whole()) {
                return schemaOf(option.type(), !option.required());
            }
            if (option.shorthand()) {
                Map<String, Object> shorthand = object("not", object("type", "object"));
                shorthand.put("allOf", List.of(schemaOf(option.type())));
                forms.add(shorthand);
            }
            if (option.required()) {
                required.add(option.name());
            }
            properties.put(option.name(), property(option));
        }
        Class<?> inlineKind = Options.layoutOf(type).inlineKind();
        boolean closed = true;
        if (inlineKind != null) {
            Catalog<?> catalog = Catalog.of(inlineKind, catalogs);
            closed = catalog.shape() == Catalog.Shape.NESTED;
            if (closed) {
                properties.putAll(nestedKinds(catalog));
                forms.add(object("enum", catalog.names()));
            }
        } else if (required.isEmpty()) {
            forms.add(NULL);
        }
        Map<String, Object> mapping = mapping(properties, closed);
        if (!required.isEmpty()) {
            mapping.put("required", required);
        }
        forms.add(0, mapping);
        return forms.size() == 1 ? mapping : anyOf(forms);
    }

    private Map<String, Object> property(Option option) {
        Map<String, Object> property = described(schemaOf(option.type(), option.nullable()), option.doc());
        if (option.defaultNode(Place.NOWHERE) instanceof Node.Scalar scalar && scalar.text() != null) {
            property.put("default", scalar.text());
        }
        return property;
    }

    private Map<String, Object> kinds(Catalog<?> catalog) {
        List<Map<String, Object>> forms = new ArrayList<>();
        if (catalog.shape() == Catalog.Shape.FLAT) {
            for (Class<?> kind : catalog.kinds()) {
                forms.add(kind(kind));
            }
        } else {
            Map<String, Object> one = mapping(nestedKinds(catalog), true);
            one.put("minProperties", 1);
            one.put("maxProperties", 1);
            forms.add(one);
            forms.add(object("enum", catalog.names()));
        }
        return anyOf(forms);
    }

    private Map<String, Object> nestedKinds(Catalog<?> catalog) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Class<?> kind : catalog.kinds()) {
            properties.put(Catalog.nameOf(kind), kind(kind));
        }
        return properties;
    }

    private Map<String, Object> kind(Class<?> kind) {
        return described(schemaOf(ValueTypes.of(kind)), Reference.summary(kind));
    }

    private static Map<String, Object> described(Map<String, Object> schema, String description) {
        Map<String, Object> described = object("description", description);
        // Draft 7 ignores whatever stands beside a $ref.
        described.putAll(schema.containsKey("$ref") ? object("allOf", List.of(schema)) : schema);
        return described;
    }

    private static Map<String, Object> mapping(Map<String, Object> properties, boolean closed) {
        Map<String, Object> mapping = object("type", "object");
        mapping.put("properties", properties);
        mapping.put("additionalProperties", !closed);
        return mapping;
    }

    private static Map<String, Object> anyOf(List<Map<String, Object>> forms) {
        return object("anyOf", forms);
    }

    private static Map<String, Object> object(String key, Object value) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put(key, value);
        return object;
    }
}
