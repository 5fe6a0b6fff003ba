package dev.chestnut.graphql;

import static dev.chestnut.graphql.Definitions.argument;
import static dev.chestnut.graphql.Definitions.field;
import static dev.chestnut.graphql.Definitions.input;
import static dev.chestnut.graphql.Definitions.scalar;
import static dev.chestnut.graphql.Definitions.withConnectives;
import static graphql.Scalars.GraphQLBoolean;
import static graphql.Scalars.GraphQLInt;
import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.core.query.Attribute;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Relations;
import dev.chestnut.core.query.SafeNames;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import graphql.language.IntValue;
import graphql.schema.DataFetcher;
import graphql.schema.FieldCoordinates;
import graphql.schema.GraphQLArgument;
import graphql.schema.GraphQLCodeRegistry;
import graphql.schema.GraphQLEnumType;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLScalarType;
import graphql.schema.GraphQLSchema;
import graphql.schema.GraphQLTypeReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Generates an {@link Api}. Names are handed out in order of their claim: TrustGraph's own types, then the names that
 * TrustGraph gives each schema, then all that Chestnut adds. A later claim to a taken name gets a number.
 */
final class ApiBuilder {
    private static final AtomicLong SERIALS = new AtomicLong();

    /** A table, with its root field and the types that TrustGraph names. */
    private record Named(Table table, String root, String rowType, String filterType) {}

    private final SafeNames rootNames = new SafeNames(Set.of());
    private final TypeNames typeNames = new TypeNames(FieldFilters.TRUSTGRAPH_NAMES.values());
    private final FieldFilters fieldFilters = new FieldFilters(typeNames);
    private final Map<String, Api.Root> roots = new LinkedHashMap<>();
    private final GraphQLEnumType direction = GraphQLEnumType.newEnum()
            .name("SortDirection")
            .value("ASC")
            .value("DESC")
            .build();

    private final GraphQLInputObjectType sortField = GraphQLInputObjectType.newInputObject()
            .name("SortField")
            .field(input("field", nonNull(GraphQLString), "Anything that order_by takes."))
            .field(input("direction", direction, "ASC unless given."))
            .build();
    private final Map<String, Named> bySchema = new HashMap<>();
    private final Relations relations;

    private ApiBuilder(List<Table> tables) {
        this.relations = new Relations(tables);
    }

    static Api build(List<Table> tables) {
        return new ApiBuilder(tables).api(tables);
    }

    private Api api(List<Table> tables) {
        List<Named> named = name(tables);
        named.forEach(table -> bySchema.put(table.table().name(), table));
        GraphQLObjectType.Builder query = GraphQLObjectType.newObject().name(Api.QUERY_TYPE);
        Map<String, GraphQlNames> names = new HashMap<>();
        for (Named table : named) {
            GraphQLInputObjectType filter = filterType(table);
            query.field(rowsField(table, filter));
            GraphQLFieldDefinition aggregate = aggregateField(table, filter);
            query.field(aggregate);
            names.put(
                    table.table().name(),
                    FieldNames.of(table.table())
                            .published(
                                    table.table().name(),
                                    table.root(),
                                    aggregate.getName(),
                                    relations.from(table.table()).values()));
        }
        if (tables.isEmpty()) {
            // GraphQL allows no type without a field.
            query.field(field("_empty", GraphQLBoolean, "There are no schemas yet. Load a file to make one."));
        }
        // The library runs only introspection. It passes over the other fields of such a query with these.
        GraphQLCodeRegistry.Builder fetchers = GraphQLCodeRegistry.newCodeRegistry();
        DataFetcher<List<?>> nothing = environment -> List.of();
        roots.keySet()
                .forEach(root -> fetchers.dataFetcher(FieldCoordinates.coordinates(Api.QUERY_TYPE, root), nothing));
        GraphQLSchema schema = GraphQLSchema.newSchema()
                .query(query)
                .additionalType(ExactNumbers.FLOAT)
                .additionalType(ExactNumbers.BIG_INT)
                .codeRegistry(fetchers.build())
                .build();
        return new Api(
                SERIALS.incrementAndGet(),
                schema,
                roots,
                typeNames.subjects(),
                tables.stream().map(Table::name).map(names::get).toList());
    }

    private List<Named> name(List<Table> tables) {
        Map<String, String> safe =
                rootNames.claimAll(tables.stream().map(Table::name).toList());
        List<Named> named = new ArrayList<>();
        tables.stream()
                .sorted(Comparator.comparing(table -> !table.name().equals(safe.get(table.name()))))
                .forEach(table -> {
                    String root = Objects.requireNonNull(safe.get(table.name()));
                    named.add(new Named(table, root, typeNames.claim(root, "Type"), typeNames.claim(root, "Filter")));
                });
        return named;
    }

    private GraphQLFieldDefinition rowsField(Named named, GraphQLInputObjectType filter) {
        roots.put(named.root(), new Api.Root(named.table().name(), false));
        return listField(named.root(), describe(named.table()), rowType(named), filter)
                .argument(argument("after", GraphQLString, "The _cursor of the last row of the previous page."))
                .argument(minScore())
                .build();
    }

    private GraphQLFieldDefinition.Builder listField(
            String name, String description, GraphQLOutputType row, GraphQLInputType filter) {
        return GraphQLFieldDefinition.newFieldDefinition()
                .name(name)
                .description(description)
                .type(nonNull(list(nonNull(row))))
                .argument(argument("where", filter, "The conditions that every row passes."))
                .argument(argument("order_by", GraphQLString, "The field to sort by. Rows with no value come last."))
                .argument(argument("direction", direction, "ASC unless given."))
                .argument(thenBy())
                .argument(argument("limit", GraphQLInt, "The most rows to return. 0 or null means all.")
                        .defaultValueLiteral(IntValue.of(RowsField.DEFAULT_LIMIT)));
    }

    private GraphQLArgument.Builder thenBy() {
        return argument("then_by", list(nonNull(sortField)), "What settles the ties of order_by, in turn.");
    }

    private Named named(Table table) {
        return Objects.requireNonNull(bySchema.get(table.name()));
    }

    private GraphQLFieldDefinition aggregateField(Named named, GraphQLInputObjectType filter) {
        String name = rootNames.claim(named.root() + "_aggregate");
        roots.put(name, new Api.Root(named.table().name(), true));
        GroupTypes groups = new GroupTypes(named.table(), named.root(), typeNames, fieldFilters);
        return GraphQLFieldDefinition.newFieldDefinition()
                .name(name)
                .description("Counts and exact figures over the rows of " + named.root() + ", one entry per group.")
                .type(nonNull(list(nonNull(groups.groupType()))))
                .argument(argument("where", filter, "The conditions that every counted row passes."))
                .argument(
                        argument(
                                "group_by",
                                list(nonNull(GraphQLString)),
                                "Fields, related ones such as origin_row.state, or parts of dates such as day.month. With none there is one group."))
                .argument(argument("having", groups.havingType(), "The conditions that every returned group passes."))
                .argument(
                        argument("order_by", GraphQLString, "A group_by field, count, or a figure such as sum.price."))
                .argument(argument("direction", direction, "ASC unless given."))
                .argument(thenBy())
                .argument(argument("limit", GraphQLInt, "The most groups to return. All unless given."))
                .argument(minScore())
                .build();
    }

    private GraphQLObjectType rowType(Named named) {
        Table table = named.table();
        FieldNames names = FieldNames.of(table);
        typeNames.describe(named.rowType(), '"' + table.name() + '"');
        GraphQLObjectType.Builder type =
                GraphQLObjectType.newObject().name(named.rowType()).description(describe(table));
        names.inRows().forEach((name, attribute) -> {
            GraphQLScalarType scalar = scalar(attribute.type());
            type.field(field(name, isNonNull(table, attribute) ? nonNull(scalar) : scalar, describe(name, attribute)));
        });
        relations
                .from(table)
                .forEach((name, relation) -> type.field(field(
                        name,
                        GraphQLTypeReference.typeRef(named(relation.to()).rowType()),
                        "The row of %s whose key is in %s, or null if there is none."
                                .formatted(
                                        named(relation.to()).root(),
                                        relation.column().name()))));
        relations.to(table).forEach((name, relation) -> {
            Named from = named(relation.from());
            String description = "The rows of %s whose %s holds this row's key."
                    .formatted(from.root(), relation.column().name());
            type.field(listField(name, description, GraphQLTypeReference.typeRef(from.rowType()), self(from))
                    .argument(minScore()));
        });
        return type.field(
                        field(
                                names.score(),
                                ExactNumbers.FLOAT,
                                "How well the row fits \"matches\": 0.5 or more if it passes by default, and 1 for the exact text."))
                .field(field(
                        names.cursor(), nonNull(GraphQLString), "Give this as \"after\" to resume at the next row."))
                .build();
    }

    private static boolean isNonNull(Table table, Attribute attribute) {
        return attribute instanceof Attribute.Stored(Column column)
                ? column.field().required() || table.schema().key().contains(column.name())
                : attribute == Attribute.BuiltIn.ID;
    }

    private GraphQLInputObjectType filterType(Named named) {
        typeNames.describe(named.filterType(), '"' + named.table().name() + '"');
        GraphQLInputObjectType.Builder type =
                GraphQLInputObjectType.newInputObject().name(named.filterType());
        FieldNames.of(named.table())
                .inFilters()
                .forEach((name, attribute) -> type.field(input(name, fieldFilters.of(attribute.type()), null)));
        relations
                .from(named.table())
                .forEach((name, relation) -> type.field(input(
                        name,
                        self(named(relation.to())),
                        "Conditions on the referenced row. Where there is none, its fields have no value.")));
        return withConnectives(type, self(named));
    }

    private static GraphQLTypeReference self(Named named) {
        return GraphQLTypeReference.typeRef(named.filterType());
    }

    private static String describe(Table table) {
        String description = table.schema().description();
        return description.isBlank() ? "The rows of \"" + table.name() + "\"." : description;
    }

    private static @Nullable String describe(String name, Attribute attribute) {
        if (!(attribute instanceof Attribute.Stored(Column column))) {
            return attribute == Attribute.BuiltIn.ID ? "The row's key, or the id given to it." : "Where it came from.";
        }
        Field field = column.field();
        List<String> sentences = new ArrayList<>();
        sentences.add(field.description());
        if (!field.label().equals(name)) {
            sentences.add("Headed \"" + field.label() + "\".");
        }
        if (field.type() != FieldType.STRING && scalar(field.type()).equals(GraphQLString)) {
            sentences.add("A " + field.type().id() + ".");
        }
        if (!field.allowed().isEmpty()) {
            sentences.add("One of: " + String.join(", ", field.allowed()) + ".");
        }
        String description = sentences.stream().filter(text -> !text.isBlank()).collect(Collectors.joining(" "));
        return description.isEmpty() ? null : description;
    }

    private static GraphQLArgument.Builder minScore() {
        return argument(
                "min_score",
                ExactNumbers.FLOAT,
                "With \"matches\", the lowest _score to keep: 0.5 unless given. 0 ranks every row with a value, and 0.9"
                        + " keeps only close fits.");
    }
}
