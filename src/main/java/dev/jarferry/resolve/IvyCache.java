package dev.jarferry.resolve;

import java.nio.file.Path;
import org.apache.ivy.core.cache.DefaultRepositoryCacheManager;
import org.apache.ivy.core.cache.ModuleDescriptorWriter;
import org.apache.ivy.core.module.descriptor.Artifact;
import org.apache.ivy.core.module.descriptor.ModuleDescriptor;
import org.apache.ivy.core.resolve.ResolvedModuleRevision;
import org.apache.ivy.core.settings.IvySettings;
import org.apache.ivy.plugins.resolver.DependencyResolver;
import org.apache.ivy.plugins.resolver.util.ResolvedResource;

/** Ivy's own cache for a single run, without the files that only a later run would read. */
final class IvyCache extends DefaultRepositoryCacheManager {
  IvyCache(IvySettings settings, Path folder) {
    super("cache", settings, folder.toFile());
  }

  /** One run comes back only to parents and BOMs, which have no artifacts. */
  @Override
  public void originalToCachedModuleDescriptor(
      DependencyResolver resolver,
      ResolvedResource pom,
      Artifact requested,
      ResolvedModuleRevision module,
      ModuleDescriptorWriter writer) {
    boolean needed = module.getDescriptor().getAllArtifacts().length == 0;
    super.originalToCachedModuleDescriptor(
        resolver, pom, requested, module, needed ? writer : (source, descriptor, from, to) -> {});
  }

  @Override
  public void saveResolvers(
      ModuleDescriptor descriptor, String metadataResolver, String artifactResolver) {
    if (descriptor.getAllArtifacts().length == 0) {
      super.saveResolvers(descriptor, metadataResolver, artifactResolver);
    }
  }
}
