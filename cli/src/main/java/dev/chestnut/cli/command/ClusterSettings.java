package dev.chestnut.cli.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ScopeType;

/** What was typed, or is in the environment, for each {@link ClusterOption}. It loads no class of the cluster's. */
public final class ClusterSettings {
    private static final List<ClusterOption> SERVERS =
            List.of(ClusterOption.CASSANDRA_HOST, ClusterOption.QDRANT_URL, ClusterOption.PULSAR_HOST);

    private final Map<String, String> environment;
    private final Map<ClusterOption, String> typed = new EnumMap<>(ClusterOption.class);

    ClusterSettings(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * Lets a program and its commands take those of the options that the arguments name. Twenty more options would
     * slow every start and crowd every help page, so only the help of {@code worker} lists them.
     */
    public void addTo(CommandSpec program, List<String> args) {
        Set<String> named =
                args.stream().map(arg -> arg.replaceFirst("(?s)=.*", "")).collect(toSet());
        for (ClusterOption option : ClusterOption.values()) {
            if (!Collections.disjoint(named, option.flags())) {
                program.addOption(
                        spec(option).scopeType(ScopeType.INHERIT).hidden(true).build());
            }
        }
    }

    /** Lists in a command's help those of the options that it doesn't have yet. */
    public void describeIn(CommandSpec command) {
        Arrays.stream(ClusterOption.values())
                .filter(option -> command.findOption(option.flag()) == null)
                .forEach(option -> command.addOption(spec(option).build()));
    }

    private OptionSpec.Builder spec(ClusterOption option) {
        OptionSpec.Builder spec = OptionSpec.builder(option.flags().toArray(String[]::new))
                .description(option.description)
                .hasInitialValue(false)
                .setter(new ISetter() {
                    @Override
                    public <T> T set(T value) {
                        typed.put(option, String.valueOf(value));
                        return value;
                    }
                });
        return option.label == null
                ? spec.type(boolean.class)
                : spec.type(String.class).paramLabel(option.label);
    }

    boolean isTyped() {
        return !typed.isEmpty();
    }

    /**
     * Whether the three servers are named. One variable alone may be meant for another program, and is ignored. Any more
     * shows the intent, and then the data must not go to a folder by mistake.
     */
    boolean namesCluster() {
        List<ClusterOption> lacking =
                SERVERS.stream().filter(option -> text(option).isEmpty()).toList();
        if (!lacking.isEmpty() && (isTyped() || lacking.size() == 1)) {
            throw new UsageException("A cluster also needs %s. To use a data folder instead, give --data."
                    .formatted(lacking.stream()
                            .map(option -> option.flag() + " (or " + option.name() + ")")
                            .collect(joining(" and "))));
        }
        return lacking.isEmpty();
    }

    boolean namesAnyServer() {
        return SERVERS.stream().anyMatch(option -> text(option).isPresent());
    }

    Optional<String> text(ClusterOption option) {
        String given = typed.get(option);
        if (given == null) {
            return option.variables().stream()
                    .map(name -> environment.getOrDefault(name, ""))
                    .filter(value -> !value.isEmpty())
                    .findFirst();
        }
        if (given.isBlank()) {
            throw new UsageException(option.flag() + " is empty. Give it a value, or leave it out.");
        }
        return Optional.of(given);
    }

    Optional<Integer> count(ClusterOption option) {
        return matching(option, "[1-9][0-9]{0,5}", "a whole number, 1 or more").map(Integer::valueOf);
    }

    boolean isOn(ClusterOption option) {
        String given = text(option).orElse("false");
        return switch (given.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw invalid(option, given, "true or false");
        };
    }

    /** The value, if there is one, which must match a pattern that {@code wanted} puts into words. */
    Optional<String> matching(ClusterOption option, String pattern, String wanted) {
        Optional<String> given = text(option);
        if (given.isPresent() && !given.get().matches(pattern)) {
            throw invalid(option, given.get(), wanted);
        }
        return given;
    }

    /** The typed options, without the secret ones. */
    List<String> repeated() {
        List<String> words = new ArrayList<>();
        typed.forEach((option, value) -> {
            if (!option.isSecret()) {
                words.addAll(option.label == null ? List.of(option.flag()) : List.of(option.flag(), value));
            }
        });
        return words;
    }

    static UsageException invalid(ClusterOption option, String given, String wanted) {
        return new UsageException("%s must be %s, not \"%s\".".formatted(option.flag(), wanted, given));
    }
}
