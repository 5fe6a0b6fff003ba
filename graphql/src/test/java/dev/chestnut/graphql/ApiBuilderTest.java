package dev.chestnut.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.query.Tables;
import dev.chestnut.core.table.Table;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLTypeUtil;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ApiBuilderTest {
    private static final List<String> AWKWARD = List.of(
            "a",
            "A",
            "a-b",
            "a b",
            "a_b",
            "A_b",
            "a_b_2",
            "a_aggregate",
            "and",
            "or",
            "not",
            "or_",
            "_id",
            "_id_2",
            "_score",
            "_cursor",
            "__x",
            "_x",
            "__typename",
            "__schema",
            "_",
            "-",
            "--",
            "色",
            "形",
            "2nd",
            "_2nd",
            "Höhe",
            "string",
            "int",
            "float",
            "date",
            "boolean",
            "query",
            "true",
            "null",
            "a\nb");

    @Test
    void keepsTrustGraphsNamesAndTypes() {
        Api api = ApiBuilder.build(List.of(Tables.of(
                "road_Links",
                new Field("ID", FieldType.STRING, "ID", "", true, List.of()),
                Field.of("lanes", FieldType.INTEGER),
                Field.of("km", FieldType.FLOAT),
                Field.of("osm", FieldType.LONG),
                Field.of("opened", FieldType.DATE))));

        GraphQLFieldDefinition root = api.schema().getQueryType().getFieldDefinition("road_Links");
        assertThat(GraphQLTypeUtil.simplePrint(root.getType())).isEqualTo("[Road_linksType!]!");
        assertThat(root.getArguments())
                .map(argument -> argument.getName() + ": " + GraphQLTypeUtil.simplePrint(argument.getType()))
                .contains("where: Road_linksFilter", "order_by: String", "direction: SortDirection", "limit: Int");
        assertThat(api.schema().getObjectType("Road_linksType").getFieldDefinitions())
                .map(field -> field.getName() + ": " + GraphQLTypeUtil.simplePrint(field.getType()))
                .startsWith("ID: String!", "lanes: Int", "km: Float", "osm: BigInt", "opened: String");
        assertThat(api.schema()
                        .<GraphQLInputObjectType>getTypeAs("Road_linksFilter")
                        .getFieldDefinitions())
                .map(field -> GraphQLTypeUtil.simplePrint(field.getType()))
                .startsWith("StringFilter", "IntFilter", "FloatFilter", "BigIntFilter", "DateFilter");
    }

    @Test
    void safeNameIsNeverDisplaced() {
        Api api = ApiBuilder.build(Stream.of("a", "a-b", "a_aggregate", "a_b", "date")
                .map(name -> Tables.of(name, Field.of("on", FieldType.DATE)))
                .toList());

        assertThat(api.roots())
                .containsEntry("a_b", new Api.Root("a_b", false))
                .containsEntry("a_b_2", new Api.Root("a-b", false))
                .containsEntry("a_aggregate", new Api.Root("a_aggregate", false))
                .containsEntry("a_aggregate_2", new Api.Root("a", true));
        assertThat(api.schema().<GraphQLInputObjectType>getTypeAs("DateFilter").getField("on"))
                .isNotNull();
    }

    @Test
    void anyMixOfNamesExposesEverySchemaAndField() {
        Random random = new Random(9);
        for (int round = 0; round < 30; round++) {
            List<Table> tables = some(random)
                    .map(name -> Tables.of(
                            name,
                            some(random).map(field -> anyType(field, random)).toArray(Field[]::new)))
                    .toList();

            Api api = ApiBuilder.build(tables);

            assertThat(api.schema().getQueryType().getFieldDefinitions()).hasSize(2 * tables.size());
            api.roots().forEach((name, root) -> {
                if (!root.aggregate()) {
                    Table table = tables.stream()
                            .filter(t -> t.name().equals(root.schema()))
                            .findFirst()
                            .orElseThrow();
                    GraphQLFieldDefinition field = api.schema().getQueryType().getFieldDefinition(name);
                    assertThat(GraphQLTypeUtil.unwrapAll(field.getType()).getChildren())
                            .hasSize(table.columns().size()
                                    + List.of("_id", "_source", "_score", "_cursor")
                                            .size());
                    assertThat(field.getArgument("where").getType().getChildren())
                            .hasSize(table.columns().size()
                                    + List.of("_id", "_source", "and", "or", "not")
                                            .size());
                }
            });
        }
    }

    private static Stream<String> some(Random random) {
        return AWKWARD.stream().filter(name -> random.nextInt(3) == 0);
    }

    private static Field anyType(String name, Random random) {
        List<FieldType> types = List.of(FieldType.values());
        return Field.of(name, types.get(random.nextInt(types.size())));
    }
}
