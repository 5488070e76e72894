package dev.jarferry.store;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Fields;
import dev.jarferry.io.TextFiles;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.Settings;
import dev.jarferry.model.UpstreamSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads {@code jarferry.toml}. A wrong or unknown key is an error that names the file and the key.
 */
public final class SettingsFile {
  private SettingsFile() {}

  /** The settings in {@code file}, if it exists; any {@code upstreams} replace those it names. */
  public static Settings read(Path file, List<UpstreamSettings.Remote> upstreams) {
    Fields fields = Fields.ofToml(Files.exists(file) ? TextFiles.read(file) : "", file);
    UpstreamSettings configured = UpstreamSection.read(fields, DurableFiles.folderOf(file));
    Settings settings =
        new Settings(
            fields.string("listen").orElse("127.0.0.1:8480"),
            fields.string("public_url").map(url -> url.replaceFirst("/+$", "")).orElse(null),
            upstreams.isEmpty() ? configured : configured.withRepositories(upstreams),
            fields.table("proxy").list("allow", ModulePattern::parse),
            fields.table("deploy").list("allow", ModulePattern::parse),
            fields.table("prune").number("keep_revisions", 1, 10_000, 3));
    fields.rejectUnknownKeys();
    return settings;
  }
}
