// Queries that are expressions, run on objects in memory.
using System.Linq.Expressions;

Pet[] pets = [new("Rex", 7, "dog"), new("Tib", 2, "cat"), new("Ash", 7, "cat"), new("Pip", 1, "bird")];
IQueryable<Pet> all = pets.AsQueryable();
Expression<Func<Pet, bool>> isGrown = pet => pet.Age > 1;

var names = all.Where(isGrown).OrderByDescending(pet => pet.Age).ThenBy(pet => pet.Name).Select(pet => pet.Name);
Console.WriteLine(names.Take(5).Expression);
Console.WriteLine($"{string.Join(',', names.Skip(1))} {names.First()} {names.Contains("Pip")} {names.ElementType}");
Console.WriteLine($"{all.Count(isGrown)} {all.Sum(pet => pet.Age)} {all.Average(pet => (decimal?)pet.Age)}");
Console.WriteLine($"{all.Max(pet => pet.Name)} {all.MinBy(pet => pet.Age).Name} {all.Select(pet => pet.Age).Sum()}");

var kinds =
    from pet in all
    join sound in new[] { ("dog", "woof"), ("cat", "mew") }.Select(Tuple2) on pet.Kind equals sound.Item1
    group pet by sound.Item2 into chorus
    where all.Any(pet => pet.Age == chorus.Count())
    select new { chorus.Key, Size = chorus.Count() };
Console.WriteLine(string.Join(' ', kinds));
Console.WriteLine(all.SelectMany(pet => pet.Kind).Distinct().Concat("!").Cast<object>().OfType<char>().LongCount());

var sorted = all.Provider.CreateQuery(Expression.Call(
    typeof(Queryable), "OrderBy", [typeof(Pet), typeof(int)], all.Expression,
    (Expression<Func<Pet, int>>)(p => p.Age)));
Console.WriteLine(sorted.Cast<Pet>().First());
try
{
    all.Single(isGrown);
}
catch (InvalidOperationException error)
{
    Console.WriteLine(error.Message);
}

static Tuple<string, string> Tuple2((string, string) pair) => pair.ToTuple();

record Pet(string Name, int Age, string Kind);
