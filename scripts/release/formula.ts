import manifest from "../../package.json" with { type: "json" };
import { VERSION } from "../../lib/version.ts";
import { archiveName, type Target } from "./targets.ts";

const HOME = `https://github.com/${manifest.repository.replace("github:", "")}`;

/** The Homebrew formula for the archives whose checksums are given; undefined if none is for macOS or Linux. */
export function formula(checksums: ReadonlyMap<Target, string>): string | undefined {
  const systems = Map.groupBy([...checksums].filter(([{ os }]) => os !== "windows"), ([{ os }]) => os);
  if (systems.size === 0) return undefined;
  const downloads = [...systems].map(([os, builds]) =>
    `  on_${os === "darwin" ? "macos" : os} do\n${builds.map(download).join("")}  end\n`
  );
  return `class Jevet < Formula
  desc "Vets a git change for secrets, leftovers and untrue commit messages"
  homepage "${HOME}"
  version "${VERSION}"
  license "${manifest.license}"

${downloads.join("\n")}
  def install
    bin.install "jevet"
    generate_completions_from_executable(bin/"jevet", "completions")
  end

  test do
    assert_match version.to_s, shell_output("#{bin}/jevet --version")
  end
end
`;
}

function download([target, checksum]: [Target, string]): string {
  return `    on_${target.arch === "arm64" ? "arm" : "intel"} do
      url "${HOME}/releases/download/v${VERSION}/${archiveName(target)}"
      sha256 "${checksum}"
    end
`;
}
