package dev.chestnut.server.trustgraph;

import static java.util.stream.Collectors.groupingBy;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.server.diagnosis.Diagnosis;
import dev.chestnut.server.diagnosis.Format;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Json;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A flow's {@code structured-diag}, and the two prompts that TrustGraph's loader calls. No language model runs. */
final class DiagnosisServices {
    private static final List<String> OPERATIONS =
            List.of("detect-type", "generate-descriptor", "diagnose", "schema-selection");

    private final Chestnut chestnut;

    DiagnosisServices(Chestnut chestnut) {
        this.chestnut = chestnut;
    }

    Object structuredDiag(Sender sender, Arguments request) {
        String operation = request.text("operation");
        if (!OPERATIONS.contains(operation)) {
            throw request.invalid("operation", "must be one of " + String.join(", ", OPERATIONS));
        }
        String tenant = sender.configTenant();
        Diagnosis diagnosis = new Diagnosis(chestnut, tenant, request.text("sample"), hints(request));
        return chestnut.withMemory(diagnosis.bytes(), () -> answer(operation, diagnosis, tenant, request));
    }

    private Object answer(String operation, Diagnosis diagnosis, String tenant, Arguments request) {
        if (operation.equals("schema-selection")) {
            return Map.of(
                    "operation",
                    operation,
                    "schema-matches",
                    diagnosis.matches(chestnut.schemas().list(tenant)));
        }
        Map<String, Object> reply = new LinkedHashMap<>(Map.of("operation", operation));
        Map<String, Object> metadata = new LinkedHashMap<>();
        if (!operation.equals("generate-descriptor")) {
            reply.put("detected-type", diagnosis.format().id());
            reply.put("confidence", diagnosis.confidence());
            if (diagnosis.format() == Format.CSV) {
                metadata.put("csv_options", Json.text(diagnosis.csvOptions()));
            }
        }
        if (!operation.equals("detect-type")) {
            Optional<String> named = Sender.name(request, "schema-name");
            if (named.isEmpty() && operation.equals("generate-descriptor")) {
                throw request.invalid("schema-name", "is missing");
            }
            Schema schema = named.map(name -> chestnut.schemas().get(tenant, name))
                    .orElseGet(() -> diagnosis.select(chestnut.schemas().list(tenant)));
            reply.put("descriptor", diagnosis.descriptor(schema));
            metadata.put("schema_name", schema.name());
            metadata.put("type", diagnosis.format().id());
            metadata.put("auto_selected_schema", named.isEmpty());
        }
        reply.put("metadata", metadata);
        return reply;
    }

    private static Diagnosis.Hints hints(Arguments request) {
        Format format = Sender.name(request, "type")
                .map(type -> Arrays.stream(Format.values())
                        .filter(each -> each.id().equalsIgnoreCase(type))
                        .findFirst()
                        .orElseThrow(() -> request.invalid("type", "must be csv, json or xml")))
                .orElse(null);
        Arguments options = request.group("options");
        String delimiter = Sender.name(options, "delimiter").orElse(null);
        if (delimiter != null && !delimiter.matches("[^\"\\r\\n\\x{10000}-\\x{10FFFF}]")) {
            throw options.invalid("delimiter", "must be one character, and no quote or line break");
        }
        // TrustGraph's options are all text.
        Boolean hasHeader = options.optional("has_header")
                .map(given -> switch (given.toString().toLowerCase(Locale.ROOT)) {
                    case "true" -> true;
                    case "false" -> false;
                    default -> throw options.invalid("has_header", "must be true or false");
                })
                .orElse(null);
        return new Diagnosis.Hints(format, delimiter == null ? null : delimiter.charAt(0), hasHeader);
    }

    /** No match is an error, because the loader answers an empty list by importing into the first schema there is. */
    Object prompt(Sender sender, Arguments request) {
        String id = request.text("id");
        boolean selects = id.equals("schema-selection");
        if (!selects && !id.equals("diagnose-structured-data")) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "Chestnut does not offer the prompt " + Json.text(id)
                            + ". It offers schema-selection and diagnose-structured-data.");
        }
        String tenant = sender.configTenant();
        Arguments variables = request.group("variables");
        Diagnosis diagnosis =
                new Diagnosis(chestnut, tenant, variables.text(selects ? "question" : "sample"), Diagnosis.Hints.NONE);
        List<Schema> schemas = offered(tenant, variables);
        Object answer = chestnut.withMemory(
                diagnosis.bytes(),
                () -> selects
                        ? List.of(diagnosis.select(schemas).name())
                        : diagnosis.descriptor(schemas.size() == 1 ? schemas.getFirst() : diagnosis.select(schemas)));
        return Map.of("object", Json.text(answer), "end_of_stream", true);
    }

    /** The loader sends definitions without their keys, and a definition's own "name" is only a label. */
    private List<Schema> offered(String tenant, Arguments variables) {
        Map<Object, List<Schema>> stored = chestnut.schemas().list(tenant).stream()
                .collect(groupingBy(
                        schema -> comparable(Json.parse(chestnut.schemas().definition(tenant, schema.name())))));
        if (!(variables.required("schemas") instanceof List<?> definitions)) {
            throw variables.invalid("schemas", "must be a list");
        }
        return definitions.stream()
                .map(DiagnosisServices::comparable)
                .distinct()
                .flatMap(definition -> {
                    List<Schema> alike = stored.get(definition);
                    if (alike == null) {
                        throw variables.invalid("schemas", "must hold the definitions of schemas that exist");
                    }
                    if (alike.size() > 1 && definitions.size() == 1) {
                        throw new ChestnutException(
                                ErrorCode.CONFLICT,
                                "The schemas "
                                        + Json.text(
                                                alike.stream().map(Schema::name).toList())
                                        + " have one definition, which is all that the loader sends. Give each its own \"description\".");
                    }
                    return alike.stream();
                })
                .toList();
    }

    /** Parsed JSON in a form that outlasts the loader's reading and writing of its decimals. */
    private static Object comparable(@Nullable Object json) {
        return switch (json) {
            case null -> Optional.empty();
            case BigDecimal decimal -> decimal.doubleValue();
            case List<?> list ->
                list.stream().map(DiagnosisServices::comparable).toList();
            case Map<?, ?> map -> {
                Map<Object, Object> copy = new HashMap<>();
                map.forEach((key, value) -> copy.put(key, comparable(value)));
                yield copy;
            }
            default -> json;
        };
    }
}
