package dev.jarferry.resolve;

import java.text.ParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ivy.core.module.descriptor.ModuleDescriptor;
import org.apache.ivy.core.module.id.ModuleRevisionId;
import org.apache.ivy.core.resolve.ResolvedModuleRevision;
import org.apache.ivy.plugins.parser.m2.PomModuleDescriptorBuilder;
import org.apache.ivy.plugins.parser.m2.PomModuleDescriptorBuilder.PomModuleDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The parents and BOMs of one Ivy run. For each child but the first, Ivy reads a parent back from
 * its cache and works out the managed versions again, in quadratic time. This keeps that result.
 */
final class IvyParents {
  private final Map<ModuleRevisionId, ResolvedModuleRevision> readBack = new HashMap<>();

  interface Loader {
    @Nullable ResolvedModuleRevision load() throws ParseException;
  }

  @Nullable ResolvedModuleRevision get(ModuleRevisionId id, Loader ivy) throws ParseException {
    if (!readBack.containsKey(id)) {
      ResolvedModuleRevision found = ivy.load();
      // Only the first child sees the POM itself, and can override the properties in its versions.
      if (found == null || found.getDescriptor() instanceof PomModuleDescriptor) {
        return found;
      }
      readBack.put(
          id,
          new ResolvedModuleRevision(
              found.getResolver(),
              found.getArtifactResolver(),
              inheritable(found.getDescriptor()),
              found.getReport()));
    }
    return readBack.get(id);
  }

  /** All that Ivy's POM parser takes from a parent. */
  private static ModuleDescriptor inheritable(ModuleDescriptor parent) {
    PomModuleDescriptor copy = new PomModuleDescriptor(parent.getParser(), parent.getResource());
    copy.setModuleRevisionId(parent.getResolvedModuleRevisionId());
    PomModuleDescriptorBuilder.getDependencyManagements(parent)
        .forEach(copy::addDependencyManagement);
    parent.getExtraInfos().forEach(copy::addExtraInfo);
    List.of(parent.getLicenses()).forEach(copy::addLicense);
    List.of(parent.getDependencies()).forEach(copy::addDependency);
    return copy;
  }
}
