package io.heapflux.cli.config;

import io.heapflux.cli.io.SmallFiles;
import io.heapflux.schemas.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses YAML into nodes. No object is built from it, and an alias is never expanded. */
final class YamlFile {
    private static final int MAX_DEPTH = 10;
    private static final int MAX_ALIASES = 5000;

    private YamlFile() {}

    /** Returns the file's top value, or none if it has only comments. */
    static Optional<Setting> read(Path file) throws IOException {
        LoaderOptions limits = new LoaderOptions();
        limits.setNestingDepthLimit(MAX_DEPTH);
        limits.setMaxAliasesForCollections(MAX_ALIASES);
        try {
            Node top = new Yaml(limits).compose(new StringReader(textOf(file)));
            return Optional.ofNullable(top).map(node -> new Setting(file, Setting.lineOf(node), "", node));
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : e.getContext() + ", ";
            throw new BadInputException(
                    file + ", line " + (e.getProblemMark().getLine() + 1) + ": not valid YAML: " + context
                            + e.getProblem(),
                    e);
        } catch (YAMLException e) {
            throw new BadInputException(file + ": not valid YAML: " + e.getMessage(), e);
        }
    }

    /** Text pasted from a web page has no-break spaces, which look like the spaces that YAML needs. */
    private static String textOf(Path file) throws IOException {
        try (Reader in = new UnicodeReader(new ByteArrayInputStream(SmallFiles.read(file)))) {
            return IOUtils.toString(in).replace('\u00A0', ' ');
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + " is not UTF-8 text. Save it as UTF-8", e);
        }
    }
}
