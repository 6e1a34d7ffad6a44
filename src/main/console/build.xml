<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds and checks the console's page with what Maven has fetched, so that neither Node nor npm is needed. -->
<project name="console">
  <property name="source" location="src/main/console" />
  <property name="work" location="${project.build.directory}/console" />
  <property name="page" location="${project.build.directory}/generated-resources/dev/samovar/console/page" />

  <!-- From a file's place in a WebJar or an mvnpm jar to its place in node_modules. -->
  <mapper id="as-module">
    <firstmatchmapper>
      <regexpmapper handledirsep="true" from="resources/_static/at/([^/]+/[^/]+)/[^/]+/(.+)" to="@\1/\2" />
      <regexpmapper handledirsep="true" from="resources/_static/(find-cluster-break)/[^/]+/(.+)" to="@marijn/\1/\2" />
      <regexpmapper handledirsep="true" from="resources/_static/(highlight)/[^/]+/(.+)" to="@lezer/\1/\2" />
      <regexpmapper handledirsep="true" from="resources/.*/((?:esbuild|deno)(?:\.exe)?)$" to=".bin/\1" />
      <regexpmapper handledirsep="true" from="resources/(?:_static|webjars)/([^/]+)/[^/]+/(.+)" to="\1/\2" />
    </firstmatchmapper>
  </mapper>

  <macrodef name="install">
    <attribute name="jars" />
    <sequential>
      <unzip dest="${work}/node_modules">
        <fileset dir="${work}/@{jars}" />
        <patternset includes="META-INF/resources/**/*.*,META-INF/resources/**/esbuild,META-INF/resources/**/deno" />
        <mapper refid="as-module" />
      </unzip>
      <chmod dir="${work}/node_modules/.bin" includes="*" perm="+x" />
    </sequential>
  </macrodef>

  <macrodef name="esbuild">
    <attribute name="line" />
    <sequential>
      <exec executable="${work}/node_modules/.bin/esbuild" dir="${source}" failonerror="true">
        <env key="NODE_PATH" file="${work}/node_modules" />
        <arg line="@{line} --bundle --target=es2022 --charset=utf8 --tsconfig-raw={} --log-level=warning" />
      </exec>
    </sequential>
  </macrodef>

  <macrodef name="deno">
    <attribute name="line" />
    <sequential>
      <exec executable="${work}/node_modules/.bin/deno" dir="${source}" failonerror="true">
        <env key="DENO_DIR" file="${work}/deno" />
        <env key="DENO_NO_UPDATE_CHECK" value="1" />
        <env key="NO_COLOR" value="1" />
        <arg line="@{line}" />
      </exec>
    </sequential>
  </macrodef>

  <target name="bundle">
    <install jars="libraries" />
    <copy todir="${page}">
      <fileset dir="${source}" includes="index.html,icon.svg" />
    </copy>
    <esbuild line="console=main.tsx --minify --jsx=automatic --jsx-import-source=preact '--outdir=${page}'" />
  </target>

  <!-- With -Dpage.format=write it formats the sources, where it would otherwise refuse them. -->
  <target name="check">
    <install jars="checkers" />
    <!-- mvnpm keeps type declarations in an archive within each jar. -->
    <untar dest="${work}/node_modules" compression="gzip">
      <restrict>
        <archives>
          <zips>
            <fileset dir="${work}" includes="libraries/*.jar,checkers/*.jar" />
          </zips>
        </archives>
        <name name="META-INF/.more.tgz" />
      </restrict>
      <patternset includes="**/*.d.ts" />
      <mapper refid="as-module" />
    </untar>
    <!-- TypeScript looks for modules in the folders above the sources. -->
    <sync todir="${work}/source">
      <fileset dir="${source}" />
    </sync>
    <condition property="format.option" value="" else="--check">
      <equals arg1="${page.format}" arg2="write" />
    </condition>
    <deno line="fmt --quiet ${format.option}" />
    <deno line="lint --quiet" />
    <esbuild line="editor/edits.test.ts '--outfile=${work}/edits.test.js'" />
    <deno line="test --no-config --reporter=dot '${work}/edits.test.js'" />
    <deno
      line="run --no-config --unstable-detect-cjs --allow-read --allow-env '${work}/node_modules/typescript/lib/tsc.js' -p '${work}/source'"
    />
  </target>
</project>
