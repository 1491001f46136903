<gendarme>
  <ruleset name="default">
    <!-- The raw pointers are to text that the library owns, and the one handle is a SafeHandle. -->
    <rules include="*" exclude="PreferSafeHandleRule" from="Gendarme.Rules.BadPractice.dll"/>
    <rules include="*" from="Gendarme.Rules.Concurrency.dll"/>
    <rules include="*" from="Gendarme.Rules.Correctness.dll"/>
    <!-- The SafeHandle throws once it is disposed, and only the binding makes its exception. -->
    <rules include="*" exclude="UseObjectDisposedExceptionRule | MissingExceptionConstructorsRule"
           from="Gendarme.Rules.Exceptions.dll"/>
    <rules include="*" from="Gendarme.Rules.Interoperability.dll"/>
    <rules include="*" from="Gendarme.Rules.Portability.dll"/>
    <rules include="*" from="Gendarme.Rules.Security.dll"/>
  </ruleset>
</gendarme>
